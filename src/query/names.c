#include "query/names.h"
#include "base/mem.h"
#include "base/msg.h"
#include "base/scan.h"
#include "event/tracker.h"
#include "query/hints.h"
#include <stdio.h>
#include <sys/stat.h>

/* The first row counts whose word the program has. */
static const struct {
	struct slice typed, word;
} synonyms[] = {
	{ SLICE("summary"), SLICE("title") },    { SLICE("subject"), SLICE("title") },
	{ SLICE("author"), SLICE("actor") },     { SLICE("author"), SLICE("reporter") },
	{ SLICE("creator"), SLICE("reporter") }, { SLICE("user"), SLICE("actor") },
	{ SLICE("who"), SLICE("actor") },        { SLICE("person"), SLICE("actor") },
	{ SLICE("owner"), SLICE("assignee") },   { SLICE("issue"), SLICE("key") },
	{ SLICE("bug"), SLICE("key") },          { SLICE("ticket"), SLICE("key") },
	{ SLICE("id"), SLICE("key") },           { SLICE("tracker"), SLICE("source") },
	{ SLICE("repo"), SLICE("project") },     { SLICE("link"), SLICE("url") },
	{ SLICE("time"), SLICE("date") },        { SLICE("when"), SLICE("date") },
	{ SLICE("updated"), SLICE("last") },     { SLICE("opened"), SLICE("created") },
	{ SLICE("created"), SLICE("opened") },   { SLICE("resolved"), SLICE("closed") },
	{ SLICE("reopened"), SLICE("reopens") }, { SLICE("backlog"), SLICE("open") },
	{ SLICE("count"), SLICE("events") },     { SLICE("status"), SLICE("value") },
	{ SLICE("start"), SLICE("from") },       { SLICE("end"), SLICE("to") },
	{ SLICE("duration"), SLICE("hours") },
};

const char *names_nearest(word_list *words, struct slice name)
{
	static char text[128];
	struct nearest word = { .to = name }, label = { .to = name };
	struct choice choice;

	for (size_t i = 0; i < COUNT(synonyms); i++)
		if (slice_ieq(synonyms[i].typed, name) &&
		    words_find(words, synonyms[i].word, &choice))
			return synonyms[i].word.p;
	for (size_t i = 0; words(i).name; i++)
		nearest_offer(&word, slice_of(words(i).name));
	if (words_find(words, S("@any"), &choice))
		for (const struct tracker *const *tracker = trackers; *tracker; tracker++)
			hints_offer_labels(&label, *tracker);
	/* There are so many labels that one is always somewhat near. */
	if (!label.best.n || label.distance >= word.distance || label.distance > name.n / 3)
		return word.best.p;
	snprintf(text, sizeof(text), "@%.*s", SLICE_ARG(label.best));
	return text;
}

static _Noreturn void refuse(word_list *words, const char *what, struct slice name)
{
	if (!name.n)
		msg_die("a %s's name is empty; separate names by single commas", what);
	msg_die("unknown %s '%.*s'; the nearest is '%s', and --help lists them all", what,
		SLICE_ARG(name), names_nearest(words, name));
}

struct choice names_choose_one(word_list *words, const char *what, const char *name)
{
	struct choice choice;

	if (!words_find(words, slice_of(name), &choice))
		refuse(words, what, slice_of(name));
	hints_watch(&choice);
	return choice;
}

/* As a column it is no slip, even if it stays empty. */
static bool is_known_label(const struct choice *choice)
{
	for (const struct tracker *const *tracker = trackers; *tracker; tracker++)
		if (choice->name.p[0] == '@' &&
		    label_find(&(*tracker)->labels, words_label(choice, ""))->name.n)
			return true;
	return false;
}

struct choice *names_choose(word_list *words, const char *what, const char *list, size_t *count)
{
	struct slice rest = slice_of(list);
	struct choice *choices;
	struct stat file;

	*count = scan_count(rest.p, rest.n, ',') + 1;
	choices = mem_zeroed(*count, sizeof(*choices));
	for (size_t i = 0; i < *count; i++) {
		struct slice name = slice_trim(slice_take(&rest, ','));

		if (words_find(words, name, &choices[i])) {
			if (!is_known_label(&choices[i]))
				hints_watch(&choices[i]);
			continue;
		}
		free(choices);
		if (strcmp(list, "-") == 0 || (stat(list, &file) == 0 && !S_ISDIR(file.st_mode)))
			msg_die("'%s' is a file, not a %s; name the %ss before the files, or read it with '<'",
				list, what, what);
		refuse(words, what, name);
	}
	return choices;
}
