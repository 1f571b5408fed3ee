/* The events in Bugzilla's mail, and whose they are. */
#include "base/text.h"
#include "tracker/bugzilla/bugzilla.h"
#include "tracker/disguise.h"

/* "Reporter: ada@example.org" or "ReportedBy: ada at example.org" */
static struct value find_reporter(struct value fields)
{
	struct slice text = fields.text;
	struct match m;

	for (size_t i = 0; (i += slice_find(slice_from(text, i), S("Reporte"))) < text.n; i++)
		if (pattern_match_any(PATTERNS("Reporter: ", "ReportedBy: "), slice_from(text, i),
				      &m))
			return value_part(fields, slice_head(m.rest, disguise_word_length(m.rest)));
	return value_whole(S(""));
}

static struct event *add_event(struct notice *n, const struct bugzilla_mail *mail,
			       enum action action, struct save save)
{
	struct slice place = save.comment.text.n ? save.comment.text : save.table.text;
	struct event *ev = event_add_at(n, action, link_key(n->arena, &mail->link),
					place.p ? place : mail->url);
	struct bugzilla_notes *notes = ev->notes = arena_alloc(n->arena, sizeof(*notes));

	if (save.table.text.n)
		ev->places[1] = slice_before(notice_body(n), save.table.text).n;
	*notes = (struct bugzilla_notes){ mail, save, false };
	ev->url = value_whole(mail->url);
	ev->actor = save.who;
	ev->comment = mail->flag ? S("") : save.number;
	ev->no_comment = mail->flag;
	return ev;
}

/* Also where the cut leaves no more of a heading than could be a footer's start. */
static bool opens_with_comment(struct notice *n, const struct bugzilla_mail *mail)
{
	return text_dash(slice_ltrim(mail->all.text)) ||
	       (mail->all.cut &&
		pattern_match("%_--- C", slice_after(notice_body(n), mail->url), NULL));
}

/* A mail with no more than one save, which may have neither a whole table nor a whole heading.
 * `lead` is the text that stands under no heading. */
static void add_only_save(struct notice *n, const struct bugzilla_mail *mail, struct save save,
			  struct value lead)
{
	struct slice head = bugzilla_table_head(mail->above.text);
	bool whole = save.table.text.n || save.comment.text.n;
	bool changed = save.table.text.n || mail->flag || mail->depends_on.n ||
		       slice_has(mail->above.text, S(" changed:"));
	bool commented = !changed && (whole || opens_with_comment(n, mail));

	if (!save.comment.text.n)
		save.text = lead;
	if (!whole || (mail->flag && mail->requester.n))
		save.who = bugzilla_person(n->arena, value_whole(head.n ? head : mail->requester));
	add_event(n, mail, commented ? ACTION_COMMENTED : ACTION_UPDATED, save);
}

static void add_saves(struct notice *n, struct bugzilla_mail *mail)
{
	size_t start = bugzilla_find_comment(mail->below.text, mail->new && mail->link_last);
	struct value lead = value_head(mail->below, start);
	struct saves saves =
		bugzilla_read_saves(n->arena, mail->new ? value_whole(S("")) : mail->above,
				    value_from(mail->below, start));

	if (mail->new) {
		struct person reporter = bugzilla_person(n->arena, find_reporter(mail->above));

		mail->creation = add_event(
			n, mail, ACTION_CREATED,
			(struct save){ .who = reporter, .table = mail->above, .text = lead });
	} else if (saves.count <= 1) {
		add_only_save(n, mail, saves.count ? *saves.items : (struct save){ 0 }, lead);
		return;
	}
	for (size_t i = 0; i < saves.count; i++)
		add_event(n, mail, saves.items[i].table.text.n ? ACTION_UPDATED : ACTION_COMMENTED,
			  saves.items[i]);
}

/* What an archive has left of an address: "ada" of "ada at exa", and "ad" of "ad...@example.org".
 */
static struct slice shown_start(struct slice login)
{
	return slice_head(login, slice_run(login, is_alnum));
}

/* The header names just one person, so it counts where the mail has one event, and the body does
 * not show another's whole address. */
static void settle_actor(struct notice *n, struct person *actor)
{
	struct person who =
		bugzilla_person(n->arena, value_whole(notice_header(n, S("X-Bugzilla-Who"))));
	struct slice login = who.login.n ? who.login : who.name;

	if (!login.n || (n->layout == LAYOUT_MAIL && actor->address.n && !actor->cut))
		return;
	if (actor->cut || !slice_istarts(login, shown_start(actor->login)))
		actor->name = S("");
	*actor = (struct person){ login, actor->name, who.address, false };
}

static void set_own_text(struct event *ev, const struct bugzilla_notes *notes)
{
	const struct save *save = &notes->save;
	struct value second = save->comment.text.n ? save->comment : save->text;

	ev->own.text = text_join(ev->arena, save->table.text, second.text);
	if (second.text.n)
		ev->own.cut = second.cut;
	else if (ev->action == ACTION_CREATED)
		ev->own.cut = save->table.cut;
	else /* The comment of a table may be what the cut took. */
		ev->own.cut = notes->mail->all.cut;
}

/* Without a header, and from another sender than the site, more than a link is needed. */
static bool has_own_marks(struct notice *n, const struct bugzilla_mail *mail)
{
	const struct save *save = &((const struct bugzilla_notes *)n->first->notes)->save;

	return save->table.text.n || save->comment.text.n || mail->flag || mail->depends_on.n ||
	       n->first->actor.login.n || slice_blank(mail->all.text) || n->layout == LAYOUT_FLAT ||
	       notice_is_unsigned(n) ||
	       footer_find(bugzilla_marks.footers, notice_body(n)) < notice_body(n).n;
}

static bool read_heading(struct notice *n)
{
	struct bugzilla_mail found = { 0 }, *mail;

	if (!bugzilla_find_parts(n, &found))
		return false;
	mail = arena_alloc(n->arena, sizeof(*mail));
	*mail = found;
	add_saves(n, mail);
	if (!mail->from_site && !has_own_marks(n, mail))
		return false;
	((struct bugzilla_notes *)n->last->notes)->last = true;
	if (n->first == n->last)
		settle_actor(n, &n->first->actor);
	else
		for (struct event *ev = n->first; ev; ev = ev->next)
			set_own_text(ev, ev->notes);
	return true;
}

static void read_changes(struct event *ev)
{
	const struct bugzilla_notes *notes = ev->notes;

	bugzilla_read_rows(ev, &notes->save);
}

static struct value read_wording(struct event *ev)
{
	struct value wording =
		ev->own.text.p ? ev->own : ((const struct bugzilla_notes *)ev->notes)->mail->all;

	wording.text = disguise_undo_addresses(ev->arena, wording.text);
	return wording;
}

const struct reader bugzilla_reader = {
	.read = read_heading,
	.read_changes = read_changes,
	.read_details = bugzilla_read_details,
	.read_refs = bugzilla_read_refs,
	.read_wording = read_wording,
	.marks = &bugzilla_marks,
};
