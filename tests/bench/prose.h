/* prose.h: invented people and what they write. Strings last until the arena's reset. */
#ifndef MX_BENCH_PROSE_H
#define MX_BENCH_PROSE_H
#include "base/arena.h"
#include "random.h"

struct person {
	const char *name, *login, *address;
	bool bot;
};

struct prose {
	struct random random;
	struct arena arena;
	bool small; /* texts are a few words */
};

enum { PEOPLE = 20 };
extern const struct person people[PEOPLE];

/* The first few people are the busiest. */
const struct person *prose_person(struct prose *prose);

const char *prose_title(struct prose *prose);

/* One line. */
const char *prose_sentence(struct prose *prose);

/* One paragraph or more, with no white space at the ends of the text or of its lines. */
const char *prose_text(struct prose *prose);

/* A text, which is sometimes a stock phrase and sometimes imitates a notification. */
const char *prose_comment(struct prose *prose);

#endif
