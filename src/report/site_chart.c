/* The chart of the index: a line for the open issues, above bars for the opened and the closed.
 * Heights are pixels. Widths are shares of the page's, so text keeps its size on a phone. */
#include "base/mem.h"
#include "query/names.h"
#include "report/site_parts.h"

enum { MOST_PERIODS = 72, MOST_DATE_LABELS = 6, MOST_GRID_LINES = 4 };
enum { WEEK_SECONDS = 7 * DAY_SECONDS };

/* A period is SLOT units wide, and has two bars in the middle. */
enum { SLOT = 20, WIDEST_BAR = 8 };

enum { LINE_BASE = 110, BARS_BASE = 226, PANEL_HEIGHT = 92, HEIGHT = 250 };

/* An issue was opened, or closed. Those of one issue stand together. */
struct turn {
	int64_t time;
	uint32_t issue;
	bool closes;
};

enum series { OPENED, CLOSED, OPEN, SERIES };

struct slot {
	int64_t end;
	struct slice name, label; /* on the axis, a week goes by its Monday */
	uint64_t counts[SERIES];
	uint32_t closed; /* the issue last counted, since each counts once */
};

struct plot {
	struct site *site;
	struct slot *slots;
	size_t count;
};

/* The values from 0 to `top` of one panel, with a line across at every step. */
struct scale {
	uint64_t base, top, step;
};

void chart_open(struct chart *c)
{
	*c = (struct chart){ .day = names_choose_one(grouping_word, "group", "day"),
			     .grouping = { .by = &c->day, .count = 1 },
			     .limits = { .period = { INT64_MIN, INT64_MAX } },
			     .backlog = { .grouping = &c->grouping, .limits = &c->limits } };
}

void chart_add(struct chart *c, const struct story *story)
{
	backlog_add(&c->backlog, &story->issue, &story->outcome);
	c->issues++;
	for (size_t i = 0; i < story->issue.count; i++) {
		const struct step *step = &story->issue.steps[i];

		if (!step->precision || (!step->opens && !step->closes))
			continue;
		c->turns = mem_grow(c->turns, &c->room, c->count + 1, sizeof(*c->turns));
		c->turns[c->count++] = (struct turn){ step->time, c->issues, step->closes };
	}
}

void chart_free(struct chart *c)
{
	backlog_free(&c->backlog);
	grouping_free(&c->grouping);
	free(c->turns);
}

static size_t count_periods(const struct site *site, enum period_unit unit, size_t most)
{
	size_t count = 0;

	for (int64_t time = site->first.time; time <= site->last.time && count <= most; count++)
		time = period_end(time, unit);
	return count;
}

static struct slot *slot_at(const struct plot *p, int64_t time)
{
	size_t low = 0;

	for (size_t high = p->count - 1; low < high;) {
		size_t middle = low + (high - low) / 2;

		if (p->slots[middle].end <= time)
			low = middle + 1;
		else
			high = middle;
	}
	return &p->slots[low];
}

static struct slice name_of(const struct plot *p, int64_t time, enum period_unit unit)
{
	struct buf name = { .arena = &p->site->scratch };

	period_add_name(&name, time, unit);
	return buf_slice(&name);
}

/* The backlog goes by days, and every period ends with one. */
static void fill_slots(const struct plot *p, enum period_unit unit)
{
	struct chart *c = &p->site->chart;
	int64_t time = p->site->first.time;

	backlog_close(&c->backlog);
	for (struct slot *slot = p->slots; slot < p->slots + p->count; slot++) {
		slot->end = period_end(time, unit);
		slot->label = slot->name = name_of(p, time, unit);
		if (unit == PERIOD_WEEK)
			slot->label = name_of(p, slot->end - WEEK_SECONDS, PERIOD_DAY);
		time = slot->end;
		grouping_add_at(&c->grouping, S(""), time - 1, &p->site->scratch);
		slot->counts[OPEN] = (uint64_t)backlog_of(&c->backlog, c->grouping.names.count);
	}
	for (size_t i = 0; i < c->count; i++) {
		const struct turn *turn = &c->turns[i];
		struct slot *slot = slot_at(p, turn->time);

		slot->counts[OPENED] += !turn->closes;
		if (turn->closes && slot->closed != turn->issue) {
			slot->closed = turn->issue;
			slot->counts[CLOSED]++;
		}
	}
}

/* The quotient, to two places. */
static struct slice decimal(const struct plot *p, uint64_t dividend, uint64_t divisor)
{
	struct buf text = { .arena = &p->site->scratch };
	uint64_t hundredths = (100 * dividend + divisor / 2) / divisor;

	buf_add_number(&text, hundredths / 100, 1);
	if (hundredths % 100) {
		buf_add_byte(&text, '.');
		buf_add_number(&text, hundredths % 100, 2);
	}
	return buf_slice(&text);
}

static struct slice whole(const struct plot *p, uint64_t number)
{
	return decimal(p, number, 1);
}

static struct slice height_of(const struct plot *p, struct scale scale, uint64_t value)
{
	return decimal(p, scale.base * scale.top - value * PANEL_HEIGHT, scale.top);
}

/* Steps of 1, 2 or 5 times a power of ten, for the series from `first` to `last`. */
static struct scale draw_scale(const struct plot *p, uint64_t base, enum series first,
			       enum series last)
{
	struct scale scale = { base, 1, 1 };

	for (size_t i = 0; i < p->count; i++)
		for (enum series s = first; s <= last; s++)
			if (p->slots[i].counts[s] > scale.top)
				scale.top = p->slots[i].counts[s];
	for (int i = 0; scale.step * MOST_GRID_LINES < scale.top; i++)
		scale.step = i % 3 == 1 ? scale.step / 2 * 5 : scale.step * 2;
	scale.top = (scale.top + scale.step - 1) / scale.step * scale.step;
	for (uint64_t value = 0; value <= scale.top; value += scale.step) {
		struct slice y = height_of(p, scale, value);

		PAGE_WITH(p->site,
			  "<line class=\"$\" x2=\"100%\" y1=\"$\" y2=\"$\"/>"
			  "<text x=\"-8\" y=\"$\" dy=\"4\" text-anchor=\"end\">$</text>\n",
			  value ? S("grid") : S("axis"), y, y, y, page_number(p->site, value));
	}
	return scale;
}

/* A narrow page leaves every other one out. */
static void draw_dates(const struct plot *p)
{
	size_t stride = (p->count + MOST_DATE_LABELS - 1) / MOST_DATE_LABELS;

	for (size_t i = stride / 2; i < p->count - stride / 3; i += stride) {
		struct slice x = decimal(p, 100 * (2 * i + 1), 2 * p->count);

		PAGE_WITH(p->site,
			  "<line class=\"axis\" x1=\"$%\" x2=\"$%\" y1=\"$\" y2=\"$\"/>"
			  "<text class=\"$\" x=\"$%\" y=\"$\" text-anchor=\"middle\">$</text>\n",
			  x, x, whole(p, BARS_BASE), whole(p, BARS_BASE + 4),
			  i / stride % 2 && p->count > 3 ? S("minor") : S("major"), x,
			  whole(p, BARS_BASE + 18), p->slots[i].label);
	}
}

/* It is level from each edge to the middle of the outermost period. */
static void draw_line(const struct plot *p, struct scale scale)
{
	struct slice right = whole(p, p->count * SLOT), base = whole(p, scale.base);
	struct buf points = { .arena = &p->site->scratch };

	for (size_t i = 0; i < p->count + 2; i++) {
		size_t slot = i == 0 ? 0 : i > p->count ? p->count - 1 : i - 1;
		size_t x = i == 0 ? 0 : i > p->count ? p->count * SLOT : slot * SLOT + SLOT / 2;

		buf_add_item(&points, S(" "), whole(p, x));
		buf_add_item(&points, S(","), height_of(p, scale, p->slots[slot].counts[OPEN]));
	}
	PAGE_WITH(p->site, "<polygon points=\"0,$ $ $,$\"/>\n<polyline points=\"$\"/>\n", base,
		  buf_slice(&points), right, base, buf_slice(&points));
}

/* Few periods get no wider bars than many. */
static void draw_bars(const struct plot *p, struct scale scale, enum series series)
{
	size_t width = p->count / 2 < WIDEST_BAR ? p->count / 2 + 1 : WIDEST_BAR;

	PAGE_WITH(p->site, "<path class=\"$\" d=\"", series == OPENED ? S("opened") : S("closed"));
	for (size_t i = 0; i < p->count; i++)
		if (p->slots[i].counts[series])
			PAGE_WITH(p->site, "M$ $V$h$V$z",
				  whole(p, i * SLOT + SLOT / 2 - (series == OPENED ? width : 0)),
				  whole(p, scale.base),
				  height_of(p, scale, p->slots[i].counts[series]), whole(p, width),
				  whole(p, scale.base));
	PAGE(p->site, "\"/>\n");
}

/* Each period's numbers, for the pointer and for those who cannot see the chart. */
static void draw_tips(const struct plot *p)
{
	for (size_t i = 0; i < p->count; i++) {
		const struct slot *c = &p->slots[i];

		PAGE_WITH(p->site,
			  "<rect x=\"$\" width=\"$\" height=\"$\">"
			  "<title>$: $ opened, $ closed, $ open</title></rect>\n",
			  whole(p, i * SLOT), whole(p, SLOT), whole(p, BARS_BASE), c->name,
			  page_number(p->site, c->counts[OPENED]),
			  page_number(p->site, c->counts[CLOSED]),
			  page_number(p->site, c->counts[OPEN]));
	}
}

static void draw(const struct plot *p, struct slice unit)
{
	struct scale line, bars;

	PAGE_WITH(
		p->site,
		"<figure class=\"card\">\n<figcaption><h2>Issues by $</h2>"
		"<span class=\"backlog\">open at the $'s end</span><span class=\"opened\">opened</span>"
		"<span class=\"closed\">closed</span></figcaption>\n"
		"<svg height=\"$\" aria-label=\"Open, opened and closed issues by $\">\n",
		unit, unit, whole(p, HEIGHT), unit);
	line = draw_scale(p, LINE_BASE, OPEN, OPEN);
	bars = draw_scale(p, BARS_BASE, OPENED, CLOSED);
	draw_dates(p);
	PAGE_WITH(p->site, "<svg viewBox=\"0 0 $ $\" preserveAspectRatio=\"none\">\n",
		  whole(p, p->count * SLOT), whole(p, HEIGHT));
	draw_line(p, line);
	draw_bars(p, bars, OPENED);
	draw_bars(p, bars, CLOSED);
	draw_tips(p);
	PAGE(p->site, "</svg>\n</svg>\n</figure>\n");
}

void chart_draw(struct site *site)
{
	enum period_unit unit = PERIOD_DAY;
	struct plot p = { .site = site };
	bool has_any = false;

	if (!site->first.precision)
		return;
	while (unit != PERIOD_YEAR && count_periods(site, unit, MOST_PERIODS) > MOST_PERIODS)
		unit--;
	p.count = count_periods(site, unit, SIZE_MAX);
	p.slots = mem_zeroed(p.count, sizeof(*p.slots));
	fill_slots(&p, unit);
	for (size_t i = 0; i < p.count; i++)
		has_any |= p.slots[i].counts[OPEN] > 0;
	if (has_any || site->chart.count)
		draw(&p, slice_of(grouping_word(unit).name));
	free(p.slots);
}
