#include "issue/order.h"
#include "base/mem.h"

static int by_stamp(const void *a, const void *b)
{
	return step_order(a, b);
}

/* Brings the steps of each key together, by counting them and swapping each into its place. */
static void gather(struct history *h)
{
	uint32_t *keys = intern_sorted(&h->keys);
	size_t *next = mem_zeroed((size_t)h->keys.count + 1, 2 * sizeof(size_t));
	size_t *end = next + h->keys.count + 1, total = 0;

	for (size_t i = 0; i < h->count; i++)
		end[h->steps[i].key]++;
	for (size_t rank = 0; rank <= h->keys.count; rank++) {
		uint32_t key = rank ? keys[rank - 1] : 0;

		next[key] = total;
		end[key] = total += end[key];
	}
	for (uint32_t key = 0; key <= h->keys.count; key++) {
		while (next[key] < end[key]) {
			struct step step = h->steps[next[key]];
			size_t place = next[step.key]++;

			h->steps[step.key == key ? place : next[key]] = h->steps[place];
			h->steps[place] = step;
		}
	}
	free(next);
	free(keys);
}

/* A day alone does not tell whether it came before a time on that day. */
static bool is_surely_earlier(const struct step *a, const struct step *b)
{
	return a->precision && b->precision && a->time + date_span(a->precision) <= b->time;
}

static void put_creation_first(const struct issue *issue)
{
	struct step *steps = issue->steps, creation;
	size_t from = 0, to;

	while (from < issue->count && steps[from].action != ACTION_CREATED)
		from++;
	if (from == issue->count)
		return;
	creation = steps[from];
	/* An undated reply has the time of its thread in its stamp, and stays behind an earlier
	 * one. */
	for (to = from; to && !is_surely_earlier(&steps[to - 1], &creation) &&
			(creation.precision || !steps[to - 1].stamp_time ||
			 steps[to - 1].stamp_time == creation.stamp_time);)
		to--;
	memmove(&steps[to + 1], &steps[to], (from - to) * sizeof(creation));
	steps[to] = creation;
}

static void settle(const struct issue *issue)
{
	struct issue run = { issue->history, issue->steps, 0 };

	for (size_t left = issue->count; left; left -= run.count) {
		run.steps += run.count;
		run.count = 1;
		while (run.count < left && run.steps[run.count].stamp_time == run.steps->stamp_time)
			run.count++;
		if (run.count > 1)
			ties_settle(&run);
	}
	put_creation_first(issue);
}

bool order_next_issue(struct issue *issue)
{
	struct history *h = issue->history;
	size_t start = issue->count ? (size_t)(issue->steps - h->steps) + issue->count : 0;

	if (start == h->count)
		return false;
	if (start == 0)
		gather(h);
	issue->steps = &h->steps[start];
	issue->count = 1;
	while (start + issue->count < h->count &&
	       issue->steps[issue->count].key == issue->steps->key)
		issue->count++;
	mem_sort(issue->steps, issue->count, sizeof(struct step), by_stamp);
	if (issue->steps->key)
		settle(issue);
	return true;
}
