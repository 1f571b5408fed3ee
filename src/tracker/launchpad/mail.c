/* Launchpad's mail: one person's report or comment, the items that tell their changes, and a
 * footer. A bug has a status for each of its targets, and is closed when all of them are. */
#include "base/text.h"
#include "tracker/common.h"
#include "tracker/disguise.h"
#include "tracker/launchpad/launchpad.h"

enum { LONGEST_TAGS = 200, DESCRIPTION_INDENT = 2 };

struct mail {
	struct slice number, title; /* as the subject has them */
	struct bug bug;
	struct items items;
};

/* "[Bug 41] [NEW] TITLE" or "[Bug 41] Re: TITLE" */
static bool read_subject(struct slice subject, struct match *m)
{
	size_t at = slice_find(slice_head(subject, LONGEST_TAGS), S("[Bug "));

	return slice_at(subject, at) == '[' &&
	       pattern_match("[Bug %d]%_", slice_from(subject, at), m);
}

/* The host of the sender "41@bugs.launchpad.net". */
static struct slice sender_site(const struct notice *n, struct slice number)
{
	struct slice host = n->address;

	return number.n && slice_eat(&host, number) && slice_eat(&host, S("@")) ? host : S("");
}

static bool is_from_site(struct notice *n, struct slice number)
{
	struct slice id = notice_id(n);

	return sender_site(n, number).n || slice_has(id, S(".malonedeb@")) ||
	       slice_has(id, S(".malone@")) || slice_has(id, S(".launchpad@")) ||
	       notice_header(n, S("X-Launchpad-Bug")).n;
}

/* Bugzilla has the same subjects, and its mail is told without a look at the whole body. */
static bool is_bugzillas(struct notice *n)
{
	struct slice start;

	if (slice_starts(notice_id(n), S("bug-")) || slice_has(n->address, S("bugzilla")))
		return true;
	start = notice_start(n);
	return slice_has(slice_take_word(&start), S("/show_bug.cgi")) &&
	       !is_digit(slice_at(n->address, 0)) && !slice_has(notice_id(n), S(".malone"));
}

/* A person's mail can end in a notification that it answers or passes on. With an addressee it has
 * kept its headers, and so would have Launchpad's. */
static bool is_passed_on(struct notice *n, struct slice content)
{
	return (n->layout == LAYOUT_MAIL && notice_header(n, S("To")).n) ||
	       common_is_forward(n->subject) ||
	       (slice_has(content, S("\nSubject: ")) &&
		launchpad_find_footer(content) == content.n);
}

/* Takes the notes that head each mail of a duplicate or of a vulnerability. */
static struct value without_banners(struct value text)
{
	struct match m;

	while (pattern_match_any(PATTERNS("%_*** This bug is a duplicate of bug %d *** http%w",
					  "%_*** This bug is a security vulnerability ***"),
				 text.text, &m))
		text.text = m.rest;
	return text;
}

static bool take_report_lead(struct value *text)
{
	struct match m;

	if (!pattern_match_any(PATTERNS("%_Public bug reported:", "%_Private bug reported:",
					"%_%w security bug reported:"),
			       text->text, &m))
		return false;
	text->text = m.rest;
	return true;
}

/* "Ada Quill (ada)" */
static struct person actor_of(struct notice *n)
{
	struct slice modifier = notice_header(n, S("X-Launchpad-Bug-Modifier"));
	struct person actor = { .name = n->name };

	if (slice_chop(&modifier, S(")")))
		actor.login = slice_behind_last(modifier, S("("));
	if (!is_digit(slice_at(n->address, 0)))
		actor.address = n->address;
	return actor;
}

/* A header is "product=kelp; status=New; importance=Low; assignee=None;". */
static struct slice header_field(struct slice header, struct slice name)
{
	header = slice_behind(header, name);
	return slice_take(&header, ';');
}

/* A recipient can have the statuses left out of the footer. */
static void count_header_statuses(struct notice *n, struct bug *bug)
{
	struct slice header;

	for (size_t cursor = 0; notice_next_header(n, S("X-Launchpad-Bug"), &cursor, &header);)
		if (slice_has(header, S("status=")))
			launchpad_count_status(bug, header_field(header, S("status=")));
}

/* The footer tells how many targets are open now, and the changes how many were, but for one that
 * was dropped. Where no status is quoted, the target that changed last is taken for the only one.
 */
static void settle_action(struct event *ev, const struct mail *mail)
{
	size_t open = mail->bug.open, opened = mail->items.opened, closed = 0;
	bool any = opened > 0, dropped = false;

	for (size_t i = 0; i < ev->changes.count; i++) {
		const struct change *c = &ev->changes.items[i];
		bool is_open = launchpad_state_of(c->new.text) == STATE_OPEN;

		dropped |= slice_eq(c->field, S("No longer affects"));
		if (c->label->role != ROLE_STATUS || !c->new.text.n || c->new.cut)
			continue;
		any = true;
		opened += is_open;
		closed += launchpad_state_of(c->old.text) == STATE_OPEN;
		if (!mail->bug.targets)
			open = is_open + mail->items.opened;
	}
	if (mail->items.count)
		ev->action = ACTION_UPDATED;
	if (!any || (!mail->bug.targets && mail->items.opened))
		return;
	ev->state = open ? STATE_OPEN : STATE_CLOSED;
	if (!open && closed > opened)
		ev->action = ACTION_CLOSED;
	else if (open && open + closed <= opened && !dropped)
		ev->action = ACTION_REOPENED;
}

static void add_event(struct notice *n, const struct mail *found, struct value text)
{
	struct mail *mail = memcpy(arena_alloc(n->arena, sizeof(*mail)), found, sizeof(*mail));
	struct slice site = sender_site(n, mail->number), key = S("");
	/* A comment can begin as a report does. */
	bool new = (!mail->number.n || !slice_starts(mail->title, S("Re: "))) &&
		   take_report_lead(&text);
	struct event *ev;

	if (mail->bug.url.text.n && (!mail->bug.url.cut || mail->number.n))
		key = key_make(n->arena, mail->bug.link.project,
			       mail->bug.url.cut ? mail->number : mail->bug.link.number);
	else if (site.n && !slice_has(site, S("..")))
		key = key_make(n->arena, site, mail->number);
	ev = event_add(n, new ? ACTION_CREATED : ACTION_COMMENTED, key);
	ev->notes = mail;
	ev->url = mail->bug.url;
	ev->actor = actor_of(n);
	mail->items = launchpad_read_items(ev, text);
	if (!mail->bug.targets)
		count_header_statuses(n, &mail->bug);
	if (!new)
		settle_action(ev, mail);
}

static bool read_heading(struct notice *n)
{
	struct value content, text;
	struct mail mail;
	struct match m;
	bool tagged = read_subject(n->subject, &m), sure;

	if ((!tagged && notice_has_subject(n)) || is_bugzillas(n))
		return false;
	mail = (struct mail){ .number = tagged ? m.hole[0] : S(""),
			      .title = tagged ? m.rest : S("") };
	sure = is_from_site(n, mail.number);
	content = notice_content(n);
	text = without_banners(content);
	/* This repeats the report to a new subscriber, and tells of no event. */
	if (pattern_match_any(PATTERNS("%_You have been subscribed to a %t bug",
				       "%_You have been assigned a bug task for a "),
			      text.text, NULL) &&
	    !slice_starts(mail.title, S("Re: ")))
		return false;
	launchpad_read_footer(n, slice_rtrim(slice_from(notice_body(n), content.text.n)),
			      &mail.bug);
	if (sure ? !mail.bug.url.text.n && n->layout == LAYOUT_MAIL && !n->flags.truncated &&
			    !sender_site(n, mail.number).n
		 : !mail.bug.explained || is_passed_on(n, content.text))
		return false;
	add_event(n, &mail, text);
	return true;
}

static void read_headers(struct event *ev)
{
	struct notice *n = ev->notice;
	struct slice reporter = notice_header(n, S("X-Launchpad-Bug-Reporter")), target;

	event_add_quoted(
		ev, S("Reporter"),
		value_whole(reporter.n || ev->action != ACTION_CREATED ? reporter : n->name));
	if (ev->action == ACTION_CREATED)
		return;
	event_add_quoted(ev, S("Tags"), value_whole(notice_header(n, S("X-Launchpad-Bug-Tags"))));
	if (((const struct mail *)ev->notes)->bug.targets != 1)
		return;
	target = notice_header(n, S("X-Launchpad-Bug"));
	event_add_quoted(ev, S("Importance"), value_whole(header_field(target, S("importance="))));
	event_add_quoted(ev, S("Milestone"), value_whole(header_field(target, S("milestone="))));
}

/* The subject can have the title of before the mail's changes. The footer's is wrapped, so the
 * subject's is better where they differ only in spaces or in what is spoilt. */
static struct value title_of(const struct event *ev, const struct mail *mail)
{
	struct slice subject = mail->title, rest;

	if (!slice_eat(&subject, S("[NEW] ")))
		slice_eat(&subject, S("Re: "));
	for (size_t i = 0; i < ev->changes.count; i++)
		if (slice_eq(ev->changes.items[i].field, S("Summary")) &&
		    ev->changes.items[i].new.text.n && !ev->changes.items[i].new.cut)
			subject = disguise_mend(ev->changes.items[i].new.text, subject);
	rest = subject;
	if (subject.n && disguise_take(&rest, mail->bug.title.text) &&
	    (!rest.n || !mail->bug.title.text.n || mail->bug.title.cut))
		return value_whole(subject);
	return mail->bug.title;
}

static void read_details(struct event *ev)
{
	const struct mail *mail = ev->notes;
	const struct bug *bug = mail->bug.targets ? &mail->bug : &mail->items.first;
	struct value description = mail->bug.description, text = mail->items.text;

	if (ev->notice->layout == LAYOUT_FLAT)
		text = value_trim(text);
	event_set_text(ev, text);
	ev->details.title = title_of(ev, mail);
	event_add_quoted(ev, S("Status"), value_whole(bug->status));
	read_headers(ev);
	description.text = text_dedent(ev->arena, description.text, DESCRIPTION_INDENT);
	event_add_quoted(ev, S("Description"), description);
}

static void read_refs(struct event *ev)
{
	const struct texts *originals = &((const struct mail *)ev->notes)->items.originals;

	for (size_t i = 0; ev->key.n && i < originals->count; i++)
		event_add_ref(ev, key_make(ev->arena, key_project(ev->key), originals->items[i]));
}

/* The banners tell of the bug, and not of the event. */
static struct value read_wording(struct event *ev)
{
	return without_banners(notice_content(ev->notice));
}

const struct reader launchpad_reader = {
	.read = read_heading,
	.read_details = read_details,
	.read_refs = read_refs,
	.read_wording = read_wording,
	.copies_by_name = true,
	.marks = &launchpad_marks,
	.find_footer = launchpad_find_footer,
};
