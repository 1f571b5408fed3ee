/* The list of changes in a ticket's mail.
 *
 *	 * cc: ines, omar (added)
 *	 * component:  Charts and maps =>
 *	     Import
 *	 * Attachment "trace.log" added.
 */
#include "base/text.h"
#include "tracker/common.h"
#include "tracker/disguise.h"
#include "tracker/trac/trac.h"
#include "tracker/wrap.h"

enum { DEEPEST_BULLET = 2, LONGEST_NAME = 80 };

static bool is_name_byte(char c)
{
	return is_alnum(c) || c == '_' || c == '-' || c == '.';
}

/* The name in "* NAME:" at the start of the text. */
static struct slice bullet_name(struct slice text)
{
	struct slice name;

	if (!slice_eat(&text, S("* ")))
		return S("");
	name = slice_head(text, slice_run(slice_head(text, LONGEST_NAME), is_name_byte));
	return slice_at(text, name.n) == ':' ? name : S("");
}

/* The offset of the next bullet. A value's own are indented further. */
static size_t find_bullet(struct slice text, bool flat)
{
	size_t i = 1;

	for (; (i += slice_find_byte(slice_from(text, i), '*')) < text.n; i++) {
		size_t start = i;

		while (start && i - start < DEEPEST_BULLET && text.p[start - 1] == ' ')
			start--;
		if ((flat ? start < i : slice_at(text, start - 1) == '\n') &&
		    bullet_name(slice_from(text, i)).n)
			return i;
	}
	return text.n;
}

static size_t find_arrow(struct slice text)
{
	return common_find_arrow(text, S("=>"));
}

/* A summary may hold arrows. The new one is the title, so it holds as many as that does. */
static size_t find_summary_arrow(struct slice text, struct slice title)
{
	size_t later = 0, all = 0, at = 0;

	for (size_t i = 0; (i += find_arrow(slice_from(title, i))) < title.n; i += 2)
		later++;
	for (size_t i = 0; (i += find_arrow(slice_from(text, i))) < text.n; i += 2)
		all++;
	for (; (at += find_arrow(slice_from(text, at))) < text.n && all > later + 1; at += 2)
		all--;
	return at;
}

/* From 1.2 on, which has this header, entries may be full names with commas of their own. */
static bool are_logins(struct notice *n, struct slice list)
{
	while (list.n) {
		struct slice entry = slice_trim(slice_take(&list, ','));

		if (slice_has(entry, S(" ")) && !slice_has(entry, S(" at ")))
			return false;
	}
	return !notice_header(n, S("X-Trac-Realm")).n;
}

static void add_item(struct event *ev, struct slice field, struct slice item, bool added)
{
	common_add_member(ev, field, value_whole(slice_trim(item)), !added);
}

static bool read_cc(struct event *ev, struct slice name, struct slice list)
{
	bool added = slice_chop(&list, S("(added)"));

	if (!added && !slice_chop(&list, S("(removed)")))
		return false;
	list = disguise_undo_addresses(ev->arena, slice_trim(list));
	if (!are_logins(ev->notice, list))
		add_item(ev, name, list, added);
	else
		while (list.n)
			add_item(ev, name, slice_take(&list, ','), added);
	return true;
}

static void read_bullet(struct event *ev, struct value bullet)
{
	struct slice name = bullet_name(bullet.text);
	struct value all = trac_unwrap(ev->arena, bullet), old, new;
	size_t arrow;

	all = value_from(all, sizeof("* :") - 1 + name.n);
	if (!name.n || (slice_eq(name, S("cc")) && read_cc(ev, name, all.text)))
		return;
	arrow = slice_eq(name, S("summary")) && !all.cut
			? find_summary_arrow(all.text, ev->details.title.text)
			: find_arrow(all.text);
	if (arrow == all.text.n && (!all.cut || slice_eq(name, S("cc"))))
		return;
	if (arrow == all.text.n)
		slice_chop(&all.text, S(" ="));
	old = trac_value(ev->arena, name, value_head(all, arrow));
	new = trac_value(ev->arena, name, value_from(all, arrow + 2));
	event_add_change(ev, name, old, new);
}

/* The text starts behind the first quote. A removal repeats the uploader's name and words.
 */
static struct value read_attachment(struct event *ev, struct value text)
{
	struct slice above = slice_head(text.text, slice_find(text.text, S("\n\n")));
	struct match m;

	for (size_t i = 0; (i += slice_find_byte(slice_from(above, i), '"')) < above.n; i++) {
		bool added = pattern_match("\" added.", slice_from(text.text, i), &m);

		if (!added && !pattern_match("\" removed.", slice_from(text.text, i), &m))
			continue;
		add_item(ev, S("Attachment"), wrap_join(ev->arena, slice_head(above, i)), added);
		if (added)
			return (struct value){ m.rest, text.cut };
		ev->actor = (struct person){ .cut = false };
		break;
	}
	return value_from(text, text.text.n);
}

struct value trac_read_bullets(struct event *ev, struct value list, bool flat)
{
	struct match m;

	list.text = slice_ltrim(list.text);
	if (pattern_match("* Attachment \"", list.text, &m))
		return read_attachment(ev, (struct value){ m.rest, list.cut });
	while (list.text.n) {
		size_t next = find_bullet(list.text, flat);
		struct value bullet = value_head(list, next);

		read_bullet(ev, bullet);
		list = value_from(list, next);
	}
	return list;
}

void trac_read_retitling(struct event *ev, struct slice subject_title)
{
	struct slice old = subject_title;
	struct match m;

	for (size_t i = 0; i < ev->changes.count; i++)
		if (slice_eq(ev->changes.items[i].field, S("summary")))
			return;
	if (slice_chop(&old, S(")")) && disguise_take(&old, ev->details.title.text) &&
	    pattern_match("%_(was:%_", old, &m))
		event_add_change(ev, S("summary"), value_fold(ev->arena, value_whole(m.rest)),
				 ev->details.title);
}
