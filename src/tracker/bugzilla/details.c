/* What a Bugzilla event tells beside its changes: its text, title, quoted fields and references. */
#include "base/text.h"
#include "tracker/bugzilla/bugzilla.h"

static void read_headers(struct event *ev)
{
	static const struct {
		const char *label, *header;
	} fields[] = {
		{ "Product", "X-Bugzilla-Product" },
		{ "Component", "X-Bugzilla-Component" },
		{ "Version", "X-Bugzilla-Version" },
		{ "Keywords", "X-Bugzilla-Keywords" },
		{ "Severity", "X-Bugzilla-Severity" },
		{ "Status", "X-Bugzilla-Status" },
		{ "Resolution", "X-Bugzilla-Resolution" },
		{ "Priority", "X-Bugzilla-Priority" },
		{ "Assignee", "X-Bugzilla-Assigned-To" },
		{ "Target Milestone", "X-Bugzilla-Target-Milestone" },
		{ "Flags", "X-Bugzilla-Flags" },
	};

	for (size_t i = 0; i < COUNT(fields); i++) {
		struct slice label = slice_of(fields[i].label);
		struct slice value = notice_header(ev->notice, slice_of(fields[i].header));

		event_add_quoted(ev, label, bugzilla_value(ev->arena, label, value_whole(value)));
	}
}

/* The subject's title, else a new bug's Summary. */
static struct value title_of(const struct event *ev, struct slice title)
{
	struct value summary = value_whole(S(""));

	for (size_t i = 0; i < ev->details.quoted.count; i++)
		if (slice_eq(ev->details.quoted.items[i].field, S("Summary")))
			summary = ev->details.quoted.items[i].new;
	if (ev->action == ACTION_CREATED && !slice_eq(text_fold(ev->arena, title), summary.text))
		slice_eat(&title, S("New: "));
	/* Release 2 puts a dash before it. */
	if (slice_starts(slice_ltrim(title), S("- ")))
		title = slice_from(slice_ltrim(title), 2);
	title = slice_head(title, slice_find(title, S(" : [Attachment ")));
	/* The subject of a secret bug stands in for its title. */
	if (pattern_match("(Secure %w %d ", title, NULL) ||
	    pattern_match("(Secure %w %d)", title, NULL))
		title.n = 0;
	return title.n ? value_whole(title) : summary;
}

void bugzilla_read_details(struct event *ev)
{
	const struct bugzilla_notes *notes = ev->notes;
	struct event *creation = notes->mail->creation;
	struct value text = notes->save.text;

	if (ev == creation) {
		struct value description = bugzilla_read_fields(ev, notes->save.table);

		text = notes->mail->link_last ? text : description;
	}
	event_set_text(ev, text);
	if (notes->last)
		read_headers(ev);
	ev->details.title = creation && creation != ev ? event_details(creation)->title
						       : title_of(ev, notes->mail->title);
}

static void add_number(struct event *ev, struct slice number)
{
	if (number.n && slice_run(number, is_digit) == number.n)
		event_add_ref(ev, key_make(ev->arena, key_project(ev->key), number));
}

/* The notices of a dependency and of a duplicate, and the fields that hold numbers. */
void bugzilla_read_refs(struct event *ev)
{
	const struct bugzilla_notes *notes = ev->notes;
	struct slice text = ev->details.text.text;
	struct match m;

	if (notes->last)
		add_number(ev, notes->mail->depends_on);
	while ((text = slice_behind(text, S("***"))).n)
		if (pattern_match(" This %w has been marked as a duplicate of %w %d ***", text, &m))
			add_number(ev, m.hole[2]);
		else if (pattern_match_any(
				 PATTERNS(" This %w has been marked as a duplicate of %d ***",
					  " %w %d has been marked as a duplicate of this "),
				 text, &m))
			add_number(ev, m.hole[1]);
	for (size_t i = 0; i < ev->changes.count; i++) {
		const struct change *c = &ev->changes.items[i];

		if (c->new.cut ||
		    !(slice_eq(c->field, S("Depends on")) || slice_eq(c->field, S("Blocks"))))
			continue;
		for (struct slice list = c->new.text; list.n;)
			add_number(ev, label_take_member(c->label, &list, false));
	}
}
