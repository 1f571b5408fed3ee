#include "issue/latest.h"
#include "base/mem.h"
#include "base/utf8.h"

struct values latest_values(const struct issue *issue, uint32_t label, bool parted,
			    struct arena *arena)
{
	struct track track = { .issue = issue, .label = label, .parted = parted, .arena = arena };

	track_all(&track);
	track_free(&track);
	return track_values(&track);
}

/* A person's reply repeats an old title, so it counts only where there is no other. */
struct slice latest_title(const struct issue *issue)
{
	struct slice title = S("");

	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++)
		if (step->title && (!step->loose_title || !title.n))
			title = track_later(title,
					    intern_text(&issue->history->texts, step->title));
	return title;
}

struct slice latest_url(const struct issue *issue)
{
	for (size_t i = issue->count; i-- > 0;)
		if (issue->steps[i].url)
			return intern_text(&issue->history->texts, issue->steps[i].url);
	return S("");
}

/* Quoting adds marks to lines, and takes some away. */
static bool is_layout(char c)
{
	return is_space(c) || c == '>';
}

struct slice latest_later_text(struct slice earlier, struct slice later)
{
	struct slice old = earlier, new = later;
	bool cut = slice_chop(&new, S(ELLIPSIS));

	if (!later.n || slice_eq(earlier, later))
		return earlier;
	for (;; old = slice_from(old, 1), new = slice_from(new, 1)) {
		old = slice_from(old, slice_run(old, is_layout));
		new = slice_from(new, slice_run(new, is_layout));
		if (!old.n || !new.n || old.p[0] != new.p[0])
			break;
	}
	if (new.n || (old.n && !cut) || !earlier.n)
		return later;
	/* The earlier one may itself be from a page that has flattened it. */
	return !old.n && !cut && slice_first_line(earlier).n == earlier.n &&
			       slice_has(later, S("\n\n"))
		       ? later
		       : earlier;
}

struct slice latest_description(const struct issue *issue, struct arena *arena)
{
	struct buf latest = { .arena = arena };
	struct arena scratch = { 0 };

	for (size_t i = 0; i < issue->count; i++, arena_reset(&scratch)) {
		struct slice told = history_shelved(issue->history, issue->steps[i].note, &scratch);

		if (latest_later_text(buf_slice(&latest), told).p == told.p) {
			latest.n = 0;
			buf_add(&latest, told);
		}
	}
	arena_free(&scratch);
	return buf_slice(&latest);
}

/* What the replay has reached for one label: a hash, or 0 if that is empty, cut or unknown. */
struct reached {
	uint64_t hash;
	const struct step *changed_by;
	uint64_t round; /* what an earlier count left here is void */
};

static struct reached *reached_for(struct history *h, uint32_t label)
{
	struct reached *reached = &h->reached[label];

	if (reached->round != h->gap_round)
		*reached = (struct reached){ .round = h->gap_round };
	return reached;
}

uint64_t latest_gaps(const struct issue *issue)
{
	struct history *h = issue->history;
	uint64_t gaps = 0;

	if (!h->reached)
		h->reached = mem_zeroed((size_t)h->labels.count + 1, sizeof(*h->reached));
	h->gap_round++;
	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++) {
		struct settings changes = history_settings(h, step->changes),
				quoted = history_settings(h, step->quoted);

		for (size_t i = 0; i < changes.count; i++) {
			const struct setting *v = &changes.items[i];
			struct reached *reached = reached_for(h, v->label);

			gaps += !(v->flags & (SETTING_OLD_CUT | SETTING_OF_LIST)) && v->old_hash &&
				reached->hash && v->old_hash != reached->hash;
			reached->hash = v->flags & SETTING_NEW_CUT ? 0 : v->new_hash;
			reached->changed_by = step;
		}
		for (size_t i = 0; i < quoted.count; i++) {
			struct reached *reached = reached_for(h, quoted.items[i].label);

			if (reached->changed_by != step &&
			    !(quoted.items[i].flags & SETTING_NEW_CUT))
				reached->hash = quoted.items[i].new_hash;
		}
	}
	return gaps;
}

static int by_number(const void *a, const void *b)
{
	return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* An event whose number is not shown fills a hole, unless it comes after the highest. */
bool latest_missing(const struct issue *issue, const struct tracker *tracker, struct arena *arena,
		    uint64_t *missing)
{
	uint64_t *numbers = arena_alloc(arena, issue->count * sizeof(*numbers));
	uint64_t highest = 0, unshown = 0, present = 0;
	size_t count = 0;

	for (const struct step *step = issue->steps; step < issue->steps + issue->count; step++) {
		if (!step->series) {
			unshown += step->takes_number;
		} else if (step->number) {
			numbers[count++] = step->number;
			present = step->number > highest ? unshown : present;
			highest = step->number > highest ? step->number : highest;
		}
	}
	mem_sort(numbers, count, sizeof(*numbers), by_number);
	for (size_t i = 0; i < count; i++)
		present += !i || numbers[i] != numbers[i - 1];
	*missing = tracker->takes_number && highest > present ? highest - present : 0;
	return tracker->takes_number != NULL;
}
