/* The C library says what is well formed, and which characters an atom matches. It does not search:
 * glibc starts anew at each place, and keeps every state of "a.{0,200}b" that it ever meets.
 *
 * Here all ways through the program are followed at once. A state is the set of instructions that
 * they have come to, and its moves are remembered in a table of bounded size. */
#include "query/regex.h"
#include "base/mem.h"
#include "base/msg.h"
#include "base/utf8.h"
#include "query/regex_program.h"
#include <locale.h>
#include <regex.h>
#include <stdio.h>
#include <wctype.h>

enum { CHARACTERS = 0x110000, MOST_REMEMBERED_BYTES = 2 << 20 };

/* What stands on one side of a place in the text. */
enum side { SIDE_NOTHING, SIDE_WORD, SIDE_NEWLINE, SIDE_OTHER };

/* States are numbered from 1. */
enum { MOVE_UNKNOWN = 0, MOVE_MATCHES = -1, MOVE_FAILS = -2, FIRST_STATE = 1 };

struct regex {
	const char *expression;
	struct regex_program program;
	regex_t whole, *atoms;
	bool anchored; /* a match can begin only where the text does */

	/* Characters that neither an atom nor an assertion tells apart are one class. Its text is
	 * their side, and then a byte for each atom. Class 0 is the end of the text. */
	struct intern classes;
	uint32_t *class_of; /* 0 until the character is met */

	/* A state's text is the side before the place, and then a bit for each instruction. */
	struct intern states;
	size_t state_size;
	int32_t *moves; /* a row for each state, a column for each class */
	size_t columns, moves_room;

	/* For working out one move. */
	struct buf scratch;
	uint64_t *visited, round;
	size_t *pending;
};

static bool library_matches(const struct regex *r, const regex_t *compiled, const char *text)
{
	int result = regexec(compiled, text, 0, NULL, 0);

	if (result != 0 && result != REG_NOMATCH)
		msg_die("out of memory in matching '%s'; try a simpler expression", r->expression);
	return result == 0;
}

/* Marks all that can be reached from an instruction without taking a character. With a class, it
 * then takes one, and adds what that leads to to the state in `scratch`. */
static bool follow(struct regex *r, size_t from, int32_t truths, const char *class)
{
	size_t count = 0;
	bool takes = false;

	for (r->pending[count++] = from; count;) {
		for (size_t at = r->pending[--count]; r->visited[at] != r->round; at++) {
			const struct instruction *in = &r->program.code[at];

			r->visited[at] = r->round;
			if (at == r->program.count ||
			    (in->op == OP_ASSERT && !(in->value & truths)))
				break;
			if (in->op == OP_FORK || in->op == OP_JUMP)
				r->pending[count++] = (size_t)((int64_t)at + in->value);
			if (in->op == OP_TAKE && class && class[in->value])
				((unsigned char *)r->scratch.p)[1 + (at + 1) / 8] |=
					(unsigned char)(1u << (at + 1) % 8);
			takes |= in->op == OP_TAKE;
			if (in->op == OP_TAKE || in->op == OP_JUMP)
				break;
		}
	}
	return takes;
}

static bool has_matched(const struct regex *r)
{
	return r->visited[r->program.count] == r->round;
}

/* Follows the ways of a state, and a new one from the program's start. As in glibc, "^" also holds
 * behind a newline that the match has taken. */
static void follow_all(struct regex *r, struct slice state, int32_t truths, const char *class)
{
	int32_t caret = state.p[0] == SIDE_NEWLINE ? AT_CARET : 0;

	r->round++;
	for (size_t i = 1; i < state.n; i++)
		for (size_t bits = (unsigned char)state.p[i], at = (i - 1) * 8; bits;
		     bits >>= 1, at++)
			if (bits & 1)
				follow(r, at, truths | caret, class);
	follow(r, 0, truths, class);
}

static int32_t truths_between(enum side before, enum side after)
{
	int32_t truths = (before == SIDE_NOTHING ? AT_TEXT_START | AT_CARET : 0) |
			 (after == SIDE_NOTHING ? AT_TEXT_END | AT_DOLLAR : 0);

	if ((before == SIDE_WORD) == (after == SIDE_WORD))
		return truths | AT_NO_WORD_EDGE;
	return truths | (after == SIDE_WORD ? AT_WORD_START : AT_WORD_END);
}

static void clear_scratch(struct regex *r, size_t size)
{
	r->scratch.n = 0;
	memset(buf_reserve(&r->scratch, size), 0, size);
	r->scratch.n = size;
}

static int32_t add_state(struct regex *r, struct slice state)
{
	size_t known = r->states.count, number = intern_add(&r->states, state);

	if (number > known) {
		r->moves = mem_grow(r->moves, &r->moves_room, (number + 1) * r->columns,
				    sizeof(*r->moves));
		memset(r->moves + number * r->columns, 0, r->columns * sizeof(*r->moves));
	}
	return (int32_t)number;
}

/* Forgets all states but the first and this one, and gives its new number. */
static int32_t forget_states(struct regex *r, int32_t kept)
{
	struct intern old = r->states;

	r->states = (struct intern){ 0 };
	r->columns = 2 * ((size_t)r->classes.count + 1);
	add_state(r, intern_text(&old, FIRST_STATE));
	kept = add_state(r, intern_text(&old, (uint32_t)kept));
	intern_free(&old);
	return kept;
}

static int32_t find_move(struct regex *r, int32_t number, uint32_t class_number)
{
	struct slice state = intern_text(&r->states, (uint32_t)number);
	const char *class = class_number ? intern_text(&r->classes, class_number).p : NULL;
	enum side after = class ? (enum side) class[0] : SIDE_NOTHING;
	int32_t truths = truths_between((enum side)state.p[0], after);

	clear_scratch(r, r->state_size);
	follow_all(r, state, truths, class);
	if (has_matched(r) || !class)
		return has_matched(r) ? MOVE_MATCHES : MOVE_FAILS;
	/* As in glibc, "$" also holds before a newline that the match takes. */
	if (after == SIDE_NEWLINE)
		follow_all(r, state, truths | AT_DOLLAR, class);
	if (r->anchored && !memcmp(r->scratch.p, r->scratch.p + 1, r->state_size - 1))
		return MOVE_FAILS;
	r->scratch.p[0] = (char)after;
	return add_state(r, buf_slice(&r->scratch));
}

static uint32_t find_class(struct regex *r, uint32_t code)
{
	struct buf character = { 0 };
	bool word = code == '_' || iswalnum((wint_t)code);

	utf8_add(&character, code);
	clear_scratch(r, (size_t)r->program.atoms.count + 1);
	r->scratch.p[0] = (char)(word ? SIDE_WORD : code == '\n' ? SIDE_NEWLINE : SIDE_OTHER);
	for (uint32_t i = 0; i < r->program.atoms.count; i++)
		r->scratch.p[i + 1] =
			(char)library_matches(r, &r->atoms[i], buf_string(&character));
	buf_free(&character);
	return intern_add(&r->classes, buf_slice(&r->scratch));
}

/* Takes a character, or at the end of the text none. */
static int32_t move_slowly(struct regex *r, int32_t state, struct slice *text)
{
	uint32_t class = 0;
	size_t cell;

	if (text->n) {
		uint32_t code = utf8_take(text);

		if (!r->class_of[code])
			r->class_of[code] = find_class(r, code);
		class = r->class_of[code];
	}
	if (class >= r->columns ||
	    r->states.count * (r->state_size + r->columns * sizeof(*r->moves)) >
		    MOST_REMEMBERED_BYTES)
		state = forget_states(r, state);
	cell = (size_t)state * r->columns + class;
	if (r->moves[cell] == MOVE_UNKNOWN) {
		state = find_move(r, state, class);
		r->moves[cell] = state;
	}
	return r->moves[cell];
}

/* Takes ASCII for as long as the moves are known and lead to states. */
static int32_t move_quickly(const struct regex *r, int32_t state, struct slice *text)
{
	size_t n = 0;

	for (; n < text->n && is_ascii(text->p[n]); n++) {
		uint32_t class = r->class_of[(unsigned char)text->p[n]];
		int32_t next = r->moves[(size_t)state * r->columns + class];

		/* In class 0, a character that was never met finds no state. */
		if (next < FIRST_STATE)
			break;
		state = next;
	}
	*text = slice_from(*text, n);
	return state;
}

bool regex_matches(struct regex *r, struct slice text)
{
	int32_t state = FIRST_STATE;

	if (r->program.unknown) {
		r->scratch.n = 0;
		buf_add(&r->scratch, text);
		return library_matches(r, &r->whole, buf_string(&r->scratch));
	}
	while (state >= FIRST_STATE)
		state = move_slowly(r, move_quickly(r, state, &text), &text);
	return state == MOVE_MATCHES;
}

static bool library_compile(regex_t *compiled, const char *text, char *error, size_t error_size)
{
	int failure = regcomp(compiled, text, REG_EXTENDED | REG_ICASE | REG_NOSUB);

	if (failure)
		regerror(failure, compiled, error, error_size);
	return !failure;
}

static void prepare(struct regex *r)
{
	size_t places = r->program.count + 1;
	char error[128];

	r->atoms = mem_zeroed(r->program.atoms.count, sizeof(*r->atoms));
	for (uint32_t i = 0; i < r->program.atoms.count; i++)
		if (!library_compile(&r->atoms[i], intern_text(&r->program.atoms, i + 1).p, error,
				     sizeof(error)))
			msg_die("in the expression '%s': %s", r->expression, error);
	r->class_of = mem_zeroed(CHARACTERS, sizeof(*r->class_of));
	r->visited = mem_zeroed(places, sizeof(*r->visited));
	r->pending = mem_zeroed(places, sizeof(*r->pending));
	r->round = 1;
	r->anchored = !follow(r, 0, ~(AT_TEXT_START | AT_CARET), NULL) && !has_matched(r);
	r->state_size = 1 + (places + 7) / 8;
	r->columns = 1;
	clear_scratch(r, r->state_size);
	add_state(r, buf_slice(&r->scratch));
}

struct regex *regex_compile(const char *expression, char *error, size_t error_size)
{
	struct regex *r = mem_zeroed(1, sizeof(*r));

	/* So that "." is a character, whatever the user's locale. */
	if (!setlocale(LC_CTYPE, "C.UTF-8"))
		setlocale(LC_CTYPE, "en_US.UTF-8");
	r->expression = expression;
	r->program = regex_program_of(slice_of(expression));
	if (r->program.too_large) {
		snprintf(error, error_size,
			 "the expression is too large; use lower counts or fewer groups");
	} else if (library_compile(&r->whole, expression, error, error_size)) {
		if (!r->program.unknown)
			prepare(r);
		return r;
	}
	regex_program_free(&r->program);
	free(r);
	return NULL;
}

void regex_free(struct regex *r)
{
	if (!r)
		return;
	for (uint32_t i = 0; r->atoms && i < r->program.atoms.count; i++)
		regfree(&r->atoms[i]);
	regfree(&r->whole);
	regex_program_free(&r->program);
	intern_free(&r->classes);
	intern_free(&r->states);
	buf_free(&r->scratch);
	free(r->atoms);
	free(r->class_of);
	free(r->moves);
	free(r->visited);
	free(r->pending);
	free(r);
}
