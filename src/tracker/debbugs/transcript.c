/* The control server's transcript: an event for each bug that it changed.
 *
 *	> severity 12 serious
 *	Bug #12 [kelp] Title
 *	Bug #14 {Done: Ada Quill <ada@example.org>} [kelp] Title of a bug merged with it
 *	Severity set to 'serious' from 'normal'
 *	Severity set to 'serious' from 'normal'
 */
#include "base/msg.h"
#include "tracker/debbugs/debbugs.h"
#include "tracker/disguise.h"

/* One line may hold for many bugs, so what all events repeat is limited, in bytes. */
enum { ALLOWANCE = 16 << 20, ALLOWANCE_PER_BYTE = 16, ROW_COST = 128 };

static const struct slice field_names[FIELD_COUNT] = {
	[FIELD_STATUS] = SLICE("Status"),          [FIELD_TAGS] = SLICE("Tags"),
	[FIELD_SEVERITY] = SLICE("Severity"),      [FIELD_TITLE] = SLICE("Title"),
	[FIELD_PACKAGE] = SLICE("Package"),        [FIELD_FIXED] = SLICE("Fixed in"),
	[FIELD_FOUND] = SLICE("Found in"),         [FIELD_OWNER] = SLICE("Owner"),
	[FIELD_FORWARDED] = SLICE("Forwarded to"), [FIELD_SUBMITTER] = SLICE("Submitter"),
};

/* Bugs are found by the digits of their numbers, as the nodes of a tree. */
struct bug {
	struct bug *next[10];
	struct slice number; /* where the text first has it */
	struct slice title, package, status;
	struct event *ev;
	struct bug *earlier; /* of those that have events */
	struct buf lines;    /* its results */
};

struct transcript {
	struct notice *notice;
	struct slice site;
	struct bug root, *changed;
	uint64_t left; /* of the allowance */

	/* The bugs that are listed above the next result, and for each field whose turn it is. */
	struct bug **listed;
	size_t count, room, turn[FIELD_COUNT];
	bool answered; /* so that a further bug starts a new list */
	bool merging;  /* then the last bug is made like the others */
	bool old_form; /* then a result stands once for them all */

	struct slice original; /* of the latest clones, which have these numbers: */
	uint64_t first_clone, last_clone;
};

static bool afford(struct transcript *t, size_t bytes)
{
	t->left -= t->left < bytes + ROW_COST ? t->left : bytes + ROW_COST;
	return t->left > 0;
}

/* NULL for what is no bug's number. */
static struct bug *find_bug(struct transcript *t, struct slice number)
{
	struct bug *bug = &t->root;

	if (!number.n || number.n > MOST_DIGITS || slice_run(number, is_digit) < number.n)
		return NULL;
	for (size_t i = 0; i < number.n; i++) {
		struct bug **next = &bug->next[number.p[i] - '0'];

		if (!*next) {
			afford(t, sizeof(*bug));
			*next = arena_alloc(t->notice->arena, sizeof(*bug));
			**next = (struct bug){ .lines.arena = t->notice->arena };
		}
		bug = *next;
	}
	if (!bug->number.n)
		bug->number = number;
	return bug;
}

/* What the bug's last heading stated holds, unless a result has changed it. */
static void finish_event(const struct bug *bug, bool cut)
{
	struct event *ev = bug->ev;

	ev->own = (struct value){ buf_slice(&bug->lines), cut };
	ev->details.title = value_whole(bug->title);
	event_add_quoted(ev, S("Package"), value_whole(bug->package));
	event_add_quoted(ev, S("Status"), value_whole(bug->status));
}

static void name_other(struct bug *bug, struct slice number)
{
	texts_add(&((struct debbugs_notes *)bug->ev->notes)->named, number);
}

/* Notes that the line is about this bug. False if the allowance is spent. */
static bool touch(struct transcript *t, struct bug *bug, struct slice line)
{
	struct slice digits = bug->number;
	uint64_t number = 0;

	if (!afford(t, line.n))
		return false;
	if (!bug->ev) {
		bug->ev = event_add_at(t->notice, ACTION_UPDATED,
				       key_make(t->notice->arena, t->site, digits), digits);
		bug->earlier = t->changed;
		t->changed = bug;
		bug->ev->phrase = value_whole(line);
		debbugs_add_notes(bug->ev, NULL);
		afford(t, sizeof(*bug->ev) + t->site.n);
		slice_take_number(&digits, &number);
		if (t->original.n && number >= t->first_clone && number <= t->last_clone) {
			bug->ev->action = ACTION_CREATED;
			name_other(bug, t->original);
		}
	}
	buf_add_item(&bug->lines, S("\n"), line);
	return true;
}

static void add_row(struct transcript *t, struct bug *bug, struct slice field, struct slice old,
		    struct slice new)
{
	if (afford(t, 0))
		event_add_change(bug->ev, field, value_whole(old), value_whole(new));
}

/* Takes the next of "a, b, and c"; it is empty at the end. */
static struct slice take_member(struct slice *list)
{
	struct slice member;

	do {
		member = slice_take_word(list);
		slice_chop(&member, S(","));
	} while (list->n && (!member.n || slice_eq(member, S("and"))));
	return member;
}

static void apply(struct transcript *t, struct bug *bug, struct slice line, struct result r)
{
	struct slice field = field_names[r.field], member;

	if (!touch(t, bug, line))
		return;
	if (r.field == FIELD_TAGS || r.field == FIELD_FIXED || r.field == FIELD_FOUND) {
		while ((member = take_member(&r.old)).n)
			add_row(t, bug, field, member, S(""));
		while ((member = take_member(&r.new)).n)
			add_row(t, bug, field, S(""), member);
	} else if (r.field == FIELD_OWNER || r.field == FIELD_SUBMITTER) {
		add_row(t, bug, field, disguise_undo_addresses(t->notice->arena, r.old),
			disguise_undo_addresses(t->notice->arena, r.new));
	} else if (r.field != FIELD_OTHER && r.field != FIELD_STATUS) {
		add_row(t, bug, field, r.old, r.new);
	}
	if (r.field == FIELD_TITLE)
		bug->title = r.new;
	if (r.closes || r.reopens) {
		bug->status = r.closes ? S("done") : S("open");
		add_row(t, bug, S("Status"), S(""), bug->status);
		bug->ev->action = r.closes ? ACTION_CLOSED : ACTION_REOPENED;
	}
}

/* The most that one line tells is four lists of versions. */
static void apply_line(struct transcript *t, struct bug *bug, struct slice line)
{
	struct slice rest = line;
	struct result r;

	for (int i = 0; i < 4 && rest.n && t->left && debbugs_read_result(rest, bug->title, &r);
	     i++) {
		apply(t, bug, i ? S("") : line, r);
		rest = r.more;
	}
}

static void apply_to_listed(struct transcript *t, struct slice line, const struct result *r)
{
	size_t turn = t->turn[r->field]++, last = t->count - 1;

	if (!t->count || r->kind == RESULT_IGNORED)
		return;
	if (!t->merging && (r->kind == RESULT_ALL || t->old_form)) {
		for (size_t i = 0; i < t->count && t->left; i++)
			apply_line(t, t->listed[i], line);
	} else {
		apply_line(t, t->listed[t->merging || turn > last ? last : turn], line);
	}
}

/* Each of the bugs is merged with all the others. */
static void merge(struct transcript *t, struct slice line, struct slice numbers)
{
	for (struct slice rest = numbers, number; t->left && (number = take_member(&rest)).n;) {
		struct bug *bug = find_bug(t, number);

		if (!bug || !touch(t, bug, line))
			return;
		for (struct slice others = numbers, other;
		     (other = take_member(&others)).n && t->left;) {
			if (!slice_eq(other, number) && slice_run(other, is_digit) == other.n) {
				add_row(t, bug, S("Merged with"), S(""), other);
				name_other(bug, other);
			}
		}
	}
}

static void apply_to_named(struct transcript *t, struct slice line, struct result r)
{
	struct bug *bug = find_bug(t, r.old);

	if (!bug || !touch(t, bug, line))
		return;
	if (slice_starts(line, S("Disconnected")))
		event_add_implied(bug->ev, S("Merged with"), S(""));
	for (struct slice other; (other = take_member(&r.new)).n;)
		if (slice_run(other, is_digit) == other.n)
			name_other(bug, other);
}

/* Of "7-9" the text has only two numbers. The rest become events when a result concerns them. */
static void add_clones(struct transcript *t, struct slice line, struct result r)
{
	const struct bug *original = find_bug(t, r.old);
	struct slice first = slice_take(&r.new, '-'), ends[] = { first, r.new.n ? r.new : first };
	struct slice last = ends[1];

	if (!original || !slice_take_number(&first, &t->first_clone) ||
	    !slice_take_number(&last, &t->last_clone))
		return;
	t->original = r.old;
	for (size_t i = 0; i < COUNT(ends); i++) {
		struct bug *bug = find_bug(t, ends[i]);

		if (bug && !bug->ev && touch(t, bug, line) && afford(t, original->title.n)) {
			bug->title = original->title;
			bug->package = original->package;
		}
	}
}

static void start_list(struct transcript *t)
{
	t->count = 0;
	t->answered = false;
	memset(t->turn, 0, sizeof(t->turn));
}

/* "Bug #12 {Done: Ada} [kelp] Title", or in older releases "Bug#12: Title". */
static bool read_heading(struct transcript *t, struct slice line)
{
	struct match m, done;
	bool old_form = pattern_match("Bug#%d:%_", line, &m);
	struct bug *bug;

	if ((!old_form && !pattern_match("Bug #%d ", line, &m)) || !(bug = find_bug(t, m.hole[0])))
		return false;
	if (!old_form) {
		bool closed = pattern_match("{Done: %t} [", m.rest, &done);

		if (!closed && !slice_eat(&m.rest, S("[")))
			return false;
		m.rest = closed ? done.rest : m.rest;
		bug->package = slice_take(&m.rest, ']');
		bug->status = closed ? S("done") : S("open");
	}
	bug->title = slice_trim(m.rest);
	if (t->answered)
		start_list(t);
	t->old_form = old_form;
	t->listed = arena_grow(t->notice->arena, t->listed, &t->room, t->count + 1,
			       sizeof(struct bug *));
	t->listed[t->count++] = bug;
	return true;
}

static void read_line(struct transcript *t, struct slice line)
{
	struct result r;
	struct match m;
	struct bug *bug;

	if (slice_starts(line, S(">"))) {
		start_list(t);
		t->merging = pattern_match_any(PATTERNS("> merge ", "> forcemerge "), line, NULL);
	} else if (pattern_match("%d: http%w", line, &m)) {
		if ((bug = find_bug(t, m.hole[0])) && bug->ev)
			bug->ev->url = value_whole(slice_ltrim(slice_behind(line, S(":"))));
	} else if (!read_heading(t, line) && debbugs_read_result(line, S(""), &r)) {
		t->answered = true;
		if (r.kind == RESULT_MERGED)
			merge(t, line, r.new);
		else if (r.kind == RESULT_CLONED)
			add_clones(t, line, r);
		else if (r.kind == RESULT_NAMED)
			apply_to_named(t, line, r);
		else
			apply_to_listed(t, line, &r);
	}
}

bool debbugs_read_transcript(struct notice *n)
{
	struct transcript t = { .notice = n };
	struct value text;

	if (!pattern_match_any(
		    PATTERNS("%_Processing commands for ", "%_Processing control commands:"),
		    notice_start(n), NULL))
		return false;
	text = notice_content(n);
	t.site = debbugs_site(n);
	t.left = ALLOWANCE + (uint64_t)ALLOWANCE_PER_BYTE * text.text.n;
	/* A line that was cut may have gone on in any way. */
	if (text.cut)
		text.text.n = slice_line_start(text.text, text.text.n);
	for (struct slice rest = text.text; rest.n && t.left && !slice_starts(rest, S(NEXT_PART));)
		read_line(&t, slice_rtrim(slice_take_line(&rest)));
	if (!t.left)
		msg_loss((struct place){ arena_copy(n->arena, notice_column(n, COLUMN_ORIGIN)).p,
					 0 },
			 "this transcript's results repeat too often, so its end was left out");
	for (const struct bug *bug = t.changed; bug; bug = bug->earlier)
		finish_event(bug, text.cut);
	return n->first;
}
