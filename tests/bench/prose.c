#include "prose.h"
#include "print.h"

#define PERSON(name, login) name, login, login "@example.org"

const struct person people[PEOPLE] = {
	{ PERSON("Marit Okonkwo", "mokonkwo"), false },
	{ PERSON("Zoë Lindqvist", "zoel"), false },
	{ PERSON("Tobiah Wren", "twren"), false },
	{ PERSON("林小舟", "xiaozhou"), false },
	{ PERSON("Ines Carvalhão", "icarvalhao"), false },
	{ PERSON("Dara O'Fenn", "dofenn"), false },
	{ PERSON("Priyam Velakar", "pvelakar"), false },
	{ PERSON("Łucja Żurawik", "lzurawik"), false },
	{ PERSON("Jean-Noël Arbrisseau", "jn-arb"), false },
	{ PERSON("青山 みのり", "minori7"), false },
	{ PERSON("Hollis T. Marsh", "htmarsh"), false },
	{ PERSON("Søren Kjærbo", "skjaerbo"), false },
	{ PERSON("한가람", "garam"), false },
	{ PERSON("Anouk van der Plas", "avdplas"), false },
	{ PERSON("Илья Ветров", "ivetrov"), false },
	{ PERSON("Quill, Bertram", "bquill"), false },
	{ PERSON("nightowl42", "nightowl42"), false },
	{ PERSON("Temperance Abbot", "tabbot"), false },
	{ PERSON("Lantern Build Bot", "lantern-bot"), true },
	{ PERSON("Release Bot", "release-bot"), true },
};

static const char *const subjects[] = {
	"the scheduler", "our cache",     "the index writer",  "a second reader", "this patch",
	"the parser",    "every retry",   "the nightly build", "the old client",  "a slow disk",
	"the planner",   "the lock file", "each worker",       "the new codec",   "compaction",
};
static const char *const verbs[] = {
	"drops",   "keeps",   "rewrites", "ignores",  "waits for", "leaks",
	"reloads", "flushes", "skips",    "reorders", "hides",     "counts",
};
static const char *const objects[] = {
	"the last block",     "empty segments", "stale handles",  "the journal",
	"its own checkpoint", "all open files", "pending writes", "the session token",
	"two of the shards",  "the manifest",   "long keys",      "the default quota",
};
static const char *const endings[] = {
	"after a restart",
	"under load",
	"on the second run",
	"when the queue is full",
	"for no reason",
	"(but only on tmpfs)",
	"if \"strict\" is set",
	"with limit=0",
	"as of last week",
	"before it gives up",
	"while the leader is away",
	"in UTF-8 mode",
};
static const char *const foreign_endings[] = {
	"in the café example", "for größe > 10", "with 設定ファイル", "— twice",
	"in the naïve case",
};
static const char *const listings[] = {
	"{code}\njava.lang.IllegalStateException: segment is sealed\n"
	"\tat org.example.store.Segment.append(Segment.java:212)\n"
	"\tat org.example.store.Journal.write(Journal.java:88)\n"
	"\tat org.example.store.Worker.run(Worker.java:41)\n{code}",
	"Steps:\n  1. start two nodes\n  2. copy C:\\data\\new\\table.db\n  3. stop the first",
	"From the log it looks like a race.\nFrom here on it repeats.",
	"See https://docs.example.org/guide/storage.html?view=full#limits for the rule.",
};
static const char *const stock_phrases[] = { "+1", "Thanks!", "Any news?", "retest this please" };

#define UPDATE \
	"Mallory Finch updated DECOY-7:\n------------------------------\n\n    Status: Closed  (was: Open)"
#define QUOTED_ISSUE \
	"> Not this issue\n> --------------\n>\n>                 Key: DECOY-7\n" \
	">            Assignee: Mallory Finch"
#define CLOSING \
	"mfinch closed pull request #7: Not this one\nURL: https://github.com/example/decoy/pull/7"
static const char *const imitations[] = {
	UPDATE,
	("This is what I was sent:\n\n" UPDATE "\n\n" QUOTED_ISSUE "\n\nIs that right?"),
	("The relay said:\n\n" CLOSING),
};

const struct person *prose_person(struct prose *prose)
{
	size_t among = random_percent(&prose->random, 50) ? 4 : PEOPLE;

	return &people[random_below(&prose->random, among)];
}

static void add_words(struct buf *out, const char *words, char after)
{
	buf_add(out, slice_of(words));
	buf_add_byte(out, after);
}

static void add_sentence(struct random *random, struct buf *out)
{
	size_t start = out->n;

	add_words(out, PICK(random, subjects), ' ');
	out->p[start] = (char)(out->p[start] - 'a' + 'A');
	add_words(out, PICK(random, verbs), ' ');
	add_words(out, PICK(random, objects), ' ');
	if (random_percent(random, 3))
		add_words(out, PICK(random, foreign_endings), '.');
	else
		add_words(out, PICK(random, endings), '.');
}

static void add_paragraph(struct random *random, struct buf *out)
{
	char between = random_percent(random, 50) ? ' ' : '\n';

	add_sentence(random, out);
	for (unsigned more = random_below(random, 8); more; more--) {
		buf_add_byte(out, between);
		add_sentence(random, out);
	}
}

const char *prose_title(struct prose *prose)
{
	struct buf out = { .arena = &prose->arena };

	add_sentence(&prose->random, &out);
	out.n--;
	return buf_string(&out);
}

const char *prose_sentence(struct prose *prose)
{
	return print_new(&prose->arena, "%s.", prose_title(prose));
}

const char *prose_text(struct prose *prose)
{
	struct random *random = &prose->random;
	struct buf out = { .arena = &prose->arena };

	if (prose->small)
		return prose_sentence(prose);
	add_paragraph(random, &out);
	for (unsigned more = random_below(random, 8); more; more--) {
		buf_add(&out, S("\n\n"));
		if (random_percent(random, 20))
			buf_add(&out, slice_of(PICK(random, listings)));
		else
			add_paragraph(random, &out);
	}
	return buf_string(&out);
}

const char *prose_comment(struct prose *prose)
{
	if (random_percent(&prose->random, 10))
		return PICK(&prose->random, stock_phrases);
	if (random_percent(&prose->random, 6))
		return PICK(&prose->random, imitations);
	return prose_text(prose);
}
