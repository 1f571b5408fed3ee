/* query/regex_program.h: a regular expression as the instructions of Thompson's construction. */
#ifndef MX_QUERY_REGEX_PROGRAM_H
#define MX_QUERY_REGEX_PROGRAM_H
#include "base/intern.h"

/* What can be true of the place between two characters. */
enum {
	AT_TEXT_START = 1,
	AT_TEXT_END = 2,
	AT_CARET = 4,
	AT_DOLLAR = 8,
	AT_WORD_START = 16,
	AT_WORD_END = 32,
	AT_NO_WORD_EDGE = 64,
};

/* Each but OP_JUMP goes on with the next one. Getting behind the last is a match. */
struct instruction {
	enum {
		OP_TAKE,   /* a character that the atom with that number matches */
		OP_ASSERT, /* that one of those AT_ bits is true */
		OP_FORK,   /* also go on that far from here */
		OP_JUMP,   /* only go on that far from here */
	} op;
	int32_t value;
};

struct regex_program {
	struct instruction *code;
	size_t count, room;
	struct intern atoms; /* the parts that match one character, such as a, \w or [^0-9] */
	bool too_large;
	bool unknown; /* it has a back-reference, or is malformed */
};

/* The code is of use only if neither flag is set, and the C library accepts the expression. */
struct regex_program regex_program_of(struct slice expression);

void regex_program_free(struct regex_program *program);

#endif
