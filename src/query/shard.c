#include "query/shard.h"
#include "base/hash.h"
#include "base/msg.h"
#include "base/text.h"
#include "event/meaning.h"
#include "event/subject.h"

enum { TOPIC_SIZE = 32 };

struct shard shard_read(const char *text)
{
	struct shard shard = { 1, 1 };
	struct slice rest;

	if (!text)
		return shard;
	rest = slice_of(text);
	if (!slice_take_number(&rest, &shard.number) || !slice_eat(&rest, S("/")) ||
	    !slice_take_number(&rest, &shard.count) || rest.n || !shard.number ||
	    shard.number > shard.count)
		msg_die("--shard takes I/N with I from 1 to N, such as 2/8, and not '%s'", text);
	return shard;
}

/* What no archive alters of a subject: its ASCII letters and digits, and the marks of "Re:" and
 * "[tag]". Archives hide more or less of an address, and may write "at" for its "@", so nothing
 * is sure of a subject that has either. */
static struct slice unaltered(struct arena *arena, struct slice subject)
{
	struct buf kept = { .arena = arena };

	while (subject.n) {
		struct slice word = slice_head(subject, slice_run(subject, is_alnum));

		if (subject.p[0] == '@' || slice_eq(word, S("at")))
			return S("");
		if (subject.p[0] == ':' || subject.p[0] == '[' || subject.p[0] == ']')
			word.n = 1;
		buf_add(&kept, word);
		subject = slice_from(subject, word.n ? word.n : 1);
	}
	return buf_slice(&kept);
}

/* "Re: [kelp-dev] Tides in Zoë's bay" and "Tides in Zo?'s bay" give "TidesinZosbay". Subjects that
 * dedupe/copy.c takes for equal must have one topic. */
static struct slice topic(struct arena *arena, struct slice subject)
{
	struct slice text = unaltered(arena, subject), tag;

	/* A colon is all that is left of a "Re:" in another script. */
	while (subject_take_tag(&text, &tag) || slice_eat(&text, S(":")))
		continue;
	return slice_head(text, TOPIC_SIZE);
}

bool shard_has(struct shard shard, struct event *ev)
{
	struct slice name;

	if (shard.count == 1)
		return true;
	name = ev->key.n ? event_key(ev) : topic(ev->arena, ev->notice->subject);
	return hash_fixed(text_lower(ev->arena, name)) % shard.count == shard.number - 1;
}
