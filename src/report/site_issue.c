/* The page of an issue. */
#include "base/text.h"
#include "report/site_parts.h"

enum { LONGEST_SHOWN_VALUE = 240, LONGEST_SHOWN_NUMBER = 4 };

static struct slice deed_of(const struct story_event *e)
{
	static const struct slice deeds[] = {
		[ACTION_POSTED] = SLICE("wrote by mail"),
		[ACTION_COMMENT_EDITED] = SLICE("edited a comment"),
		[ACTION_COMMENT_DELETED] = SLICE("deleted a comment"),
		[ACTION_WORK_LOGGED] = SLICE("logged work"),
		[ACTION_WORK_STARTED] = SLICE("started work"),
		[ACTION_WORK_STOPPED] = SLICE("stopped work"),
	};

	if (e->step->reopens)
		return action_name(ACTION_REOPENED);
	if (e->action == ACTION_UPDATED && (e->step->closes || e->comment))
		return action_name(e->step->closes ? ACTION_CLOSED : ACTION_COMMENTED);
	return e->action < COUNT(deeds) && deeds[e->action].n ? deeds[e->action]
							      : action_name(e->action);
}

static void add_actor(struct site *site, struct slice actor)
{
	if (actor.n)
		PAGE_WITH(site, "<b>$</b>", page_person(site, actor));
	else
		PAGE(site, "Somebody");
}

/* "Ada Quill commented 2020-03-04 10:00", in which the date links to the place itself. */
static void add_byline(struct site *site, const struct story_event *e, struct slice anchor)
{
	add_actor(site, e->actor);
	PAGE_WITH(site, "$ $ &middot; <a href=\"#$\">", e->step->bot ? S(" (bot)") : S(""),
		  deed_of(e), anchor);
	page_date(site, e->date, DATE_MINUTE);
	PAGE_WITH(site, "$</a>", e->date.precision ? S("") : S("undated"));
}

static void add_long_value(struct site *site, const struct story *story, struct slice field,
			   struct slice which, struct slice value)
{
	if (!value.n)
		return;
	PAGE_WITH(site, "<details><summary>$, $</summary>", field, which);
	page_text(site, story, value);
	PAGE(site, "</details>");
}

static void add_change(struct site *site, const struct story *story, const struct story_change *c)
{
	if ((c->is_description && (c->old.n || c->new.n)) || c->old.n > LONGEST_SHOWN_VALUE ||
	    c->new.n > LONGEST_SHOWN_VALUE) {
		add_long_value(site, story, c->field, S("before"), c->old);
		add_long_value(site, story, c->field, S("after"), c->new);
		return;
	}
	PAGE_WITH(site, "$$", c->field, c->old.n || c->new.n ? S(": ") : S(""));
	if (c->old.n)
		PAGE_WITH(site, "<del>$</del>", c->old);
	if (c->old.n && c->new.n)
		PAGE(site, " &rarr; ");
	if (c->new.n) {
		PAGE(site, "<ins>");
		page_value(site, story, c->new);
		PAGE(site, "</ins>");
	}
}

/* Those of an edit or a deletion would bring back the text that it took away. */
static void add_changes(struct site *site, const struct story *story, const struct story_event *e)
{
	if (!e->change_count || e->action == ACTION_COMMENT_EDITED ||
	    e->action == ACTION_COMMENT_DELETED)
		return;
	PAGE(site, "<ul class=\"changes\">\n");
	for (size_t i = 0; i < e->change_count; i++) {
		PAGE(site, "<li>");
		add_change(site, story, &e->changes[i]);
		PAGE(site, "</li>\n");
	}
	PAGE(site, "</ul>\n");
}

static void add_text(struct site *site, const struct story *story, struct slice text, bool cut)
{
	if (text.n)
		page_text(site, story, text);
	if (cut)
		PAGE_WITH(site,
			  "<p class=\"note\">Cut short: the archive has $ of this text.</p>\n",
			  text.n ? S("only the start") : S("none"));
}

/* A comment goes by the tracker's number, and all else by its place. */
static struct slice anchor_of(struct site *site, struct intern *taken, const struct story_event *e,
			      size_t place)
{
	struct slice number = e->comment ? e->comment->number : S("");
	struct buf anchor = { .arena = &site->scratch };

	if (slice_run(number, is_digit) == number.n && intern_is_new(taken, number))
		return text_join(&site->scratch, S("comment-"), number);
	buf_add(&anchor, S("event-"));
	buf_add_number(&anchor, place, 1);
	return buf_slice(&anchor);
}

static void add_event(struct site *site, const struct story *story, const struct story_event *e,
		      struct slice anchor)
{
	const struct story_comment *comment = e->comment;
	struct slice turn = e->step->closes ? S(" closed") : e->step->reopens ? S(" open") : S("");

	if (!comment && !e->aside) {
		PAGE_WITH(site, "<div class=\"event$\" id=\"$\">", turn, anchor);
		add_byline(site, e, anchor);
		if (e->step->comment)
			PAGE(site, " &middot; the comment was later deleted");
		else if (e->step->cut)
			PAGE(site, " &middot; the mail is cut short");
		add_changes(site, story, e);
		PAGE(site, "</div>\n");
		return;
	}
	PAGE_WITH(site, "<article class=\"card$\" id=\"$\">\n<header>", turn, anchor);
	if (comment && comment->number.n && comment->number.n <= LONGEST_SHOWN_NUMBER)
		PAGE_WITH(site, "<a class=\"number\" href=\"#$\">#$</a>", anchor, comment->number);
	add_byline(site, e, anchor);
	PAGE_WITH(site, "$</header>\n",
		  comment && comment->edit && comment->edit != e ? S(" (edited)") : S(""));
	add_text(site, story, comment ? comment->text : e->text, comment ? comment->cut : e->cut);
	add_changes(site, story, e);
	PAGE(site, "</article>\n");
}

static void add_events(struct site *site, const struct story *story)
{
	struct intern taken = { 0 };

	if (story->description.n) {
		PAGE(site,
		     "<article class=\"card\" id=\"description\">\n<header><h2>Description</h2></header>\n");
		add_text(site, story, story->description, story->description_cut);
		PAGE(site, "</article>\n");
	}
	for (size_t i = 0; i < story->event_count; i++) {
		const struct story_event *e = &story->events[i];

		/* The head of the page tells of the creation. */
		if (!e->step->creates || e->comment || !story->description.n)
			add_event(site, story, e, anchor_of(site, &taken, e, i + 1));
	}
	intern_free(&taken);
}

static void add_issue_link(struct site *site, struct slice key)
{
	const struct entry *entry = site_entry(site, key);

	if (entry)
		PAGE_WITH(site, "<a href=\"$\">$</a> $", entry->file, page_key(site, key),
			  entry->title);
	else
		PAGE_WITH(site, "$", page_key(site, key));
}

static void add_notes(struct site *site, const struct story *story)
{
	bool lacks_start = !story->outcome.creation && !story->outcome.tracker->project.n;

	if (story->moved_to.n) {
		PAGE(site, "<p class=\"note\">Moved to ");
		add_issue_link(site, story->moved_to);
		PAGE(site, "</p>\n");
	}
	if (!lacks_start && !story->missing && !story->gaps)
		return;
	PAGE(site, "<p class=\"note\"><b>Missing from the archive:</b> ");
	if (lacks_start)
		PAGE_WITH(site, "the mail that opened this issue$",
			  story->missing || story->gaps ? S("; ") : S(""));
	if (story->missing)
		PAGE_WITH(site, "$$", page_count(site, story->missing, "comment"),
			  story->gaps ? S("; ") : S(""));
	if (story->gaps)
		PAGE_WITH(site, "at least $", page_count(site, story->gaps, "change"));
	PAGE(site, ".</p>\n");
}

static void add_related(struct site *site, struct slice heading, const struct texts *keys)
{
	if (!keys->count)
		return;
	PAGE_WITH(site, "<div><dt>$</dt>", heading);
	for (size_t i = 0; i < keys->count; i++) {
		PAGE(site, "<dd>");
		add_issue_link(site, keys->items[i]);
		PAGE(site, "</dd>");
	}
	PAGE(site, "</div>\n");
}

static void add_backlinks(struct site *site, const struct entry *entry, bool moved)
{
	struct texts keys = { .arena = &site->scratch };

	for (const struct backlink *link = entry->backlinks; link; link = link->next)
		if (link->moved == moved)
			texts_add(&keys, link->from->key);
	add_related(site, moved ? S("Moved from") : S("Mentioned in"), &keys);
}

static void add_field_value(struct site *site, const struct story *story,
			    const struct story_field *field)
{
	if (!field->people) {
		page_value(site, story, field->value);
		return;
	}
	for (size_t i = 0; i < field->members.count; i++)
		PAGE_WITH(site, "$$", i ? S(", ") : S(""),
			  page_person(site, field->members.items[i]));
}

static void add_fields(struct site *site, const struct story *story, const struct entry *entry)
{
	PAGE(site, "<aside id=\"fields\"><dl>\n");
	for (size_t i = 0; i < story->field_count; i++) {
		PAGE_WITH(site, "<div><dt>$</dt><dd>", story->fields[i].label);
		add_field_value(site, story, &story->fields[i]);
		PAGE(site, "</dd></div>\n");
	}
	add_backlinks(site, entry, true);
	add_related(site, S("Mentions"), &story->refs);
	add_backlinks(site, entry, false);
	if (page_may_link(site, story->url))
		PAGE_WITH(
			site,
			"<div><dt>Original</dt><dd><a href=\"$\" rel=\"nofollow\">$</a></dd></div>\n",
			story->url, story->key);
	else
		PAGE_WITH(site, "<div><dt>Original</dt><dd>$</dd></div>\n", story->key);
	PAGE(site, "</dl></aside>\n");
}

static void add_head(struct site *site, const struct story *story, const struct entry *entry)
{
	PAGE_WITH(site, "<h1><bdi>$</bdi>", entry->title);
	if (!story->outcome.tracker->project.n)
		PAGE_WITH(site, " <span class=\"key\">$</span>", page_key(site, story->key));
	PAGE_WITH(site, "</h1>\n<p class=\"lead\"><span class=\"state $\">$</span> ", entry->state,
		  entry->state);
	if (story->reporter.n || story->created.precision) {
		PAGE_WITH(site, "Created$", story->created.precision ? S(" ") : S(""));
		page_date(site, story->created, DATE_MINUTE);
		if (story->reporter.n)
			PAGE_WITH(site, " by <b>$</b>", page_person(site, story->reporter));
		PAGE(site, " &middot; ");
	}
	if (story->closed.precision) {
		PAGE_WITH(site, "$ ", entry->state);
		page_date(site, story->closed, DATE_DAY);
		PAGE(site, " &middot; ");
	}
	PAGE_WITH(
		site,
		"$<span class=\"to-fields\"> &middot; <a href=\"#fields\">Fields</a></span></p>\n",
		page_count(site, story->comment_count, "comment"));
}

void page_of_issue(struct site *site, const struct story *story)
{
	const struct entry *entry = site_entry(site, story->key);

	page_begin(site, entry);
	add_head(site, story, entry);
	PAGE(site, "<div class=\"issue\">\n<div class=\"story\">\n");
	add_notes(site, story);
	add_events(site, story);
	PAGE(site, "</div>\n");
	add_fields(site, story, entry);
	PAGE(site, "</div>\n");
	page_end(site);
}
