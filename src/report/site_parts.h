/* report/site_parts.h: what the files of the site's writer share. */
#ifndef MX_REPORT_SITE_PARTS_H
#define MX_REPORT_SITE_PARTS_H
#include "issue/backlog.h"
#include "report/site.h"

#define SITE_PAGES "issues/"

/* The build makes these of site.css, site.js and site.svg. */
extern const struct slice site_css, site_js, site_svg;

/* What the index and the pages of other issues show of an issue. */
struct entry {
	struct slice key, file;       /* `file` is the name of its page, in SITE_PAGES */
	struct slice title, reporter; /* the title is never empty */
	struct slice state;           /* a word, which is also a class in the style sheet */
	struct slice tags, words;     /* for the index: shown, a line each, and only searched */
	struct date created, last;
	size_t comments;
	const struct backlink *backlinks; /* the last in the order of keys comes first */
};

/* Another issue that names this one, or has become it. */
struct backlink {
	const struct entry *from;
	bool moved;
	const struct backlink *next;
};

/* Set up by chart_open. All members are private. */
struct chart {
	struct choice day;
	struct grouping grouping;
	struct limits limits;
	struct backlog backlog;
	struct turn *turns;
	size_t count, room;
	uint32_t issues;
};

struct site {
	bool show_addresses;
	struct slice title;
	struct slice project; /* that has the most issues */
	struct date first, last;
	struct intern keys;      /* in mxgroup's order */
	struct entry *entries;   /* by the key's number, less one */
	struct intern addresses; /* of the actors who go by one */
	struct slice *names;     /* by the address's number; empty if the mail gives it several */
	size_t name_room;
	struct chart chart;
	struct arena kept;
	struct arena scratch; /* is reset after each page, and each row of the index */
	struct buf out;       /* the page so far */
};

/* site.c: NULL if the site has no page for the key. */
struct entry *site_entry(const struct site *site, struct slice key);

/* site_page.c: adds markup, in which each $ stands for the next argument. Those are slices of any
 * text, and are masked and escaped. Nothing else writes what came from mail, but page_escape. */
#define PAGE(site, markup) buf_add(&(site)->out, S(markup))
#define PAGE_WITH(site, markup, ...) \
	page_fill(site, S(markup), (const struct slice[]){ __VA_ARGS__ }, \
		  COUNT(((const struct slice[]){ __VA_ARGS__ })))
void page_fill(struct site *site, struct slice markup, const struct slice *texts, size_t count);

/* The two steps of that, for text that is masked as a whole and then written in pieces. */
struct slice page_mask(struct site *site, struct slice text);
void page_escape(struct site *site, struct slice text);

/* "12,345", and with a noun "1 issue" or "2 issues". They live in the scratch arena. */
struct slice page_number(struct site *site, uint64_t number);
struct slice page_count(struct site *site, uint64_t number, const char *noun);

/* "#12" within the site's main project, and else the whole key. */
struct slice page_key(const struct site *site, struct slice key);

/* The name behind an address that would be masked, if that is known; else the actor. */
struct slice page_person(const struct site *site, struct slice actor);

/* Adds 2020-03-04 or 2020-03-04 10:00, as far as it is known and `most` allows. */
void page_date(struct site *site, struct date date, enum precision most);

/* Whether it starts with http:// or https://, is whole, and has nothing to be masked. */
bool page_may_link(struct site *site, struct slice url);

/* Start a page anew, up to the opening of <main>, and end it. The index has no entry. */
void page_begin(struct site *site, const struct entry *entry);
void page_end(struct site *site);

/* site_text.c: adds what somebody wrote as paragraphs, quotations and logs; or a value as it is.
 * Both get links. */
void page_text(struct site *site, const struct story *story, struct slice text);
void page_value(struct site *site, const struct story *story, struct slice text);

/* site_issue.c and site_index.c: each makes a whole page. */
void page_of_issue(struct site *site, const struct story *story);
void page_of_index(struct site *site);

/* site_chart.c: the chart must not move once it is open. It draws nothing if it would be empty. */
void chart_open(struct chart *chart);
void chart_add(struct chart *chart, const struct story *story);
void chart_draw(struct site *site);
void chart_free(struct chart *chart);

#endif
