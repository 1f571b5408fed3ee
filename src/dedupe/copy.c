#include "dedupe/copy.h"
#include "base/hash.h"
#include "base/text.h"
#include "dedupe/reduce.h"
#include "event/tracker.h"

enum {
	LONGEST_LOCAL_PART = 64,
	FURTHEST_ZONE = 14 * HOUR_SECONDS,
	ZONE_STEP = 15 * MINUTE_SECONDS,
	CLOCK_SLACK = 5, /* archivers note the same mail a few seconds apart */
};

static struct slice reduced(struct arena *arena, struct slice text, struct damage *damage)
{
	char *out = arena_alloc(arena, text.n);

	return (struct slice){ out, reduce(out, text, damage) };
}

static struct damage damage_of(struct arena *arena, struct slice text)
{
	struct damage damage = { 0 };

	reduced(arena, text, &damage);
	return damage;
}

static uint64_t hash_if_known(struct slice text)
{
	return text.n ? hash_text(0, text) | 1 : 0;
}

static struct value signer(const struct event *ev)
{
	if (ev->via.n)
		return value_whole(ev->via);
	if (ev->notice->reader->copies_by_name && ev->actor.name.n)
		return value_whole(ev->actor.name);
	return person_known_as(&ev->actor);
}

static void set_gist(struct copy *it, struct event *ev, uint64_t seed, struct slice actor,
		     struct slice wording)
{
	struct notice *n = ev->notice;
	struct gist gist = { 0 };

	gist_add(&gist, ev->arena, actor, GIST_WITH_USERS);
	it->actor_gist = (uint16_t)gist.hash;
	gist.hash = seed;
	gist_add(&gist, ev->arena, wording, GIST_WITHOUT_USERS);
	if (ev->action == ACTION_POSTED)
		gist_add(&gist, ev->arena, n->subject, GIST_WITHOUT_USERS);
	it->gist = (uint32_t)gist.hash | 1;
	it->gist_partial = gist.partial;
	it->altered = n->layout != LAYOUT_MAIL || n->flags.whole || !notice_header(n, S("To")).n;
}

struct copy copy_of(struct event *ev)
{
	struct notice *n = ev->notice;
	struct value wording = event_wording(ev);
	struct value actor = signer(ev);
	struct date date = date_parse(n->rec->column[COLUMN_DATE]);
	struct slice kind;
	/* Heads are sorted, and a search may give up, so these bytes must not vary between runs. */
	uint64_t number = hash_fixed(ev->url.cut ? S("") : link_anchor_number(ev->url.text, &kind));
	char *head = arena_alloc(ev->arena, sizeof(number) + wording.text.n);
	struct damage damage = damage_of(ev->arena, actor.text);
	size_t length = reduce(head + sizeof(number), wording.text, &damage);
	struct copy it = {
		.kind = hash_text((uint64_t)n->flags.again << 8 | ev->action, ev->key),
		.time = date.precision ? date.time : INT64_MIN,
		.head_length = (uint16_t)(sizeof(number) +
					  (length < WORDING_JUDGED ? length : WORDING_JUDGED)),
		.actor = actor.cut ? 0 : hash_if_known(text_fold(ev->arena, actor.text)),
		.id = (uint32_t)hash_if_known(notice_id(n)),
		.length = length < UINT32_MAX ? (uint32_t)length : UINT32_MAX,
		.precision = date.precision & 3u,
		.cut = notice_cut(n),
		.wording_cut = wording.cut,
		.lacks_login = n->reader->copies_by_name && !ev->actor.login.n,
		.utc = date.utc,
	};

	memcpy(head, &number, sizeof(number));
	memcpy(it.head, head, it.head_length);
	/* The pages whose times may be an hour off show no id. */
	it.mail = n->layout == LAYOUT_MAIL && (it.id || !n->flags.whole);
	if (it.id && !wording.cut && !actor.cut)
		set_gist(&it, ev, hash_number(it.kind + number, it.id), actor.text, wording.text);
	if (ev->action == ACTION_POSTED)
		it.kind = hash_text(it.kind, reduced(ev->arena, n->subject, &damage));
	it.damage = damage;
	it.exact = hash_text((it.kind ^ it.actor) + it.wording_cut,
			     (struct slice){ head, sizeof(number) + length });
	if (it.wording_cut && reduce_local_part(wording.text) <= LONGEST_LOCAL_PART)
		it.last_word = (uint8_t)reduce_local_part(wording.text);
	/* The cut may hide even the comment's number. */
	if (it.wording_cut && !length && (!ev->url.text.n || ev->url.cut))
		it.head_length = 0;
	return it;
}

struct slice copy_head(const struct copy *it)
{
	return (struct slice){ it->head, it->head_length };
}

bool copy_with_address(const struct copy *it, struct copy *with)
{
	size_t before = sizeof(uint64_t) + it->length - it->last_word;

	if (!it->last_word || before >= LONGEST_HEAD)
		return false;
	*with = *it;
	with->head[before] = '@';
	with->head_length = (uint16_t)(before + 1);
	with->length = it->length - it->last_word + 1;
	return true;
}

struct period copy_window(const struct copy *it)
{
	int64_t reach = HOUR_SECONDS + CLOCK_SLACK;

	if (it->precision == DATE_NONE)
		return (struct period){ INT64_MIN, INT64_MAX };
	if (it->precision == DATE_SECOND)
		return (struct period){ it->time - reach, it->time + reach + 1 };
	return period_of((struct date){ .time = it->time, .precision = it->precision });
}

/* The first is no less precise than the second. */
static bool dates_agree(const struct copy *a, const struct copy *b)
{
	int64_t apart;

	if (b->precision < DATE_SECOND)
		return b->precision == DATE_NONE || date_floor(a->time, b->precision) == b->time;
	apart = a->time > b->time ? a->time - b->time : b->time - a->time;
	if (apart <= CLOCK_SLACK || (apart <= HOUR_SECONDS && a->id && a->id == b->id))
		return true;
	/* Some archive pages call a time UTC that is an hour ahead of it. */
	return a->mail != b->mail && apart >= HOUR_SECONDS - CLOCK_SLACK &&
	       apart <= HOUR_SECONDS + CLOCK_SLACK;
}

bool copy_repeats(const struct copy *copy, const struct copy *better)
{
	bool actor_hidden = copy->wording_cut && !copy->actor;

	return (better->actor == copy->actor || actor_hidden) && better->length >= copy->length &&
	       (!better->cut || copy->cut) && better->precision >= copy->precision &&
	       (!better->lacks_login || copy->lacks_login) && dates_agree(better, copy);
}

struct period copy_gist_window(const struct copy *it)
{
	if (it->precision == DATE_NONE)
		return copy_window(it);
	return (struct period){ it->time - FURTHEST_ZONE, it->time + FURTHEST_ZONE + 1 };
}

/* A page may tell the time of its server, in a zone that is not known. */
static bool differ_by_zone(const struct copy *a, const struct copy *b)
{
	return a->utc && !b->utc && (a->time - b->time) % ZONE_STEP == 0;
}

/* Without its headers, a mail may not tell its actor, or only by another name. */
static bool is_made_from(const struct copy *copy, const struct copy *better)
{
	if (copy->altered && !better->altered)
		return true;
	/* Nothing then explains a difference, which may lie beyond the gist. */
	if (copy->gist_partial && damage_equals(copy->damage, better->damage) &&
	    copy->exact != better->exact)
		return false;
	return better->altered && copy->actor_gist == better->actor_gist &&
	       damage_covers(copy->damage, better->damage);
}

bool copy_repeats_gist(const struct copy *copy, const struct copy *better)
{
	return copy->record != better->record && is_made_from(copy, better) &&
	       (!better->cut || copy->cut) && better->precision >= copy->precision &&
	       (dates_agree(better, copy) || differ_by_zone(better, copy));
}
