/* The index. site.js counts on its ids and on the order of its columns. */
#include "base/mem.h"
#include "report/site_parts.h"

/* Of rows. site.css guesses the height of a group that is out of view. */
enum { GROUP_SIZE = 100 };

enum { SHORT_KEY = 8, MEDIUM_KEY = 14 };

static const struct slice states[] = { SLICE("open"),  SLICE("closed"),  SLICE("merged"),
				       SLICE("moved"), SLICE("unknown"), SLICE("page") };

static size_t count_state(const struct site *site, struct slice state)
{
	size_t count = 0;

	for (size_t i = 0; i < site->keys.count; i++)
		count += slice_eq(site->entries[i].state, state);
	return count;
}

static void add_total(struct site *site, struct slice name, size_t count)
{
	PAGE_WITH(site, "<div class=\"$\"><dt>$</dt><dd>$</dd></div>\n", name, name,
		  page_number(site, count));
}

static void add_totals(struct site *site)
{
	size_t comments = 0;

	PAGE(site, "<dl class=\"totals\">\n");
	add_total(site, site->keys.count == 1 ? S("issue") : S("issues"), site->keys.count);
	for (size_t i = 0; i < COUNT(states); i++)
		if (count_state(site, states[i]))
			add_total(site, slice_eq(states[i], S("page")) ? S("pages") : states[i],
				  count_state(site, states[i]));
	for (size_t i = 0; i < site->keys.count; i++)
		comments += site->entries[i].comments;
	add_total(site, comments == 1 ? S("comment") : S("comments"), comments);
	PAGE(site, "</dl>\n");
}

static void add_filter(struct site *site)
{
	PAGE(site,
	     "<form id=\"filter\" role=\"search\" autocomplete=\"off\">\n"
	     "<input type=\"search\" name=\"q\" aria-label=\"Words to look for\" "
	     "placeholder=\"Filter by title, key, person or label\">\n"
	     "<select name=\"state\" aria-label=\"State\"><option value=\"\">Any state</option>");
	for (size_t i = 0; i < COUNT(states); i++)
		if (count_state(site, states[i]))
			PAGE_WITH(site, "<option>$</option>", states[i]);
	PAGE(site, "</select>\n<select name=\"sort\" aria-label=\"Order\">"
		   "<option value=\"updated\">Last updated</option>"
		   "<option value=\"created\">Newest</option>"
		   "<option value=\"comments\">Most comments</option>"
		   "<option value=\"key\">By key</option></select>\n"
		   "<output name=\"count\"></output>\n</form>\n");
}

/* That of a wiki's page only repeats the title. */
static struct slice shown_key(const struct site *site, const struct entry *entry)
{
	return slice_eq(entry->state, S("page")) ? S("") : page_key(site, entry->key);
}

static void add_row(struct site *site, const struct entry *entry)
{
	PAGE(site, "<tr data-rank=\"");
	buf_add_number(&site->out, (uint64_t)(entry - site->entries), 1);
	PAGE_WITH(site,
		  "\" data-words=\"$\"><td class=\"state $\">$<td>$"
		  "<td><a href=\"" SITE_PAGES "$\" dir=\"auto\">$</a>",
		  entry->words, entry->state, entry->state, shown_key(site, entry), entry->file,
		  entry->title);
	for (struct slice tags = entry->tags; tags.n;)
		PAGE_WITH(site, " <span class=\"tag\">$</span>", slice_take_line(&tags));
	PAGE_WITH(site, "<td>$<td>", page_person(site, entry->reporter));
	if (entry->comments)
		buf_add_number(&site->out, entry->comments, 1);
	PAGE(site, "<td>");
	page_date(site, entry->created, DATE_DAY);
	PAGE(site, "<td>");
	page_date(site, entry->last, DATE_DAY);
	PAGE(site, "</tr>\n");
}

static int by_latest(const void *a, const void *b)
{
	const struct entry *x = *(const struct entry *const *)a,
			   *y = *(const struct entry *const *)b;

	if (!x->last.precision != !y->last.precision)
		return x->last.precision ? -1 : 1;
	return x->last.time != y->last.time ? ORDER(y->last.time, x->last.time) : ORDER(x, y);
}

/* A browser cannot fit the column to rows that it has not laid out. */
static struct slice key_width(const struct site *site)
{
	size_t most = 0;

	for (size_t i = 0; i < site->keys.count; i++)
		if (shown_key(site, &site->entries[i]).n > most)
			most = shown_key(site, &site->entries[i]).n;
	return most <= SHORT_KEY ? S("short") : most <= MEDIUM_KEY ? S("medium") : S("long");
}

static void add_table(struct site *site)
{
	const struct entry **sorted = mem_zeroed(site->keys.count, sizeof(const struct entry *));

	for (size_t i = 0; i < site->keys.count; i++)
		sorted[i] = &site->entries[i];
	mem_sort(sorted, site->keys.count, sizeof(const struct entry *), by_latest);
	PAGE_WITH(site,
		  "<table class=\"card $-keys\">\n<thead><tr><th>State<th>Key<th>Title<th>Reporter"
		  "<th>Comments<th>Created<th>Updated</tr></thead>\n<tbody>\n",
		  key_width(site));
	for (size_t i = 0; i < site->keys.count; i++) {
		if (i && i % GROUP_SIZE == 0)
			PAGE(site, "</tbody>\n<tbody>\n");
		add_row(site, sorted[i]);
		arena_reset(&site->scratch);
	}
	PAGE(site,
	     "</tbody>\n</table>\n<p id=\"none\" class=\"none\" hidden>No issue matches.</p>\n"
	     "<button id=\"more\" type=\"button\" hidden>Show more</button>\n");
	free(sorted);
}

void page_of_index(struct site *site)
{
	page_begin(site, NULL);
	PAGE_WITH(site, "<h1>$</h1>\n<p class=\"lead\">A read-only archive", site->title);
	if (site->first.precision) {
		PAGE(site, ", from ");
		page_date(site, site->first, DATE_DAY);
		PAGE(site, " to ");
		page_date(site, site->last, DATE_DAY);
	}
	PAGE(site, "</p>\n");
	if (site->keys.count) {
		add_totals(site);
		chart_draw(site);
		add_filter(site);
		add_table(site);
	} else {
		PAGE(site, "<p class=\"card none\">There are no issues in this archive.</p>\n");
	}
	page_end(site);
}
