#include "query/regex_program.h"
#include "base/mem.h"
#include "base/utf8.h"

enum { MOST_INSTRUCTIONS = 200000, DEEPEST = 1000 };

#define ANY_NUMBER UINT64_MAX

static const struct {
	const char *text;
	int32_t bits;
} assertions[] = {
	{ "^", AT_CARET },
	{ "$", AT_DOLLAR },
	{ "\\`", AT_TEXT_START },
	{ "\\'", AT_TEXT_END },
	{ "\\<", AT_WORD_START },
	{ "\\>", AT_WORD_END },
	{ "\\b", AT_WORD_START | AT_WORD_END },
	{ "\\B", AT_NO_WORD_EDGE },
};

/* Gives its place. */
static size_t emit(struct regex_program *p, struct instruction instruction)
{
	p->code = mem_grow(p->code, &p->room, p->count + 1, sizeof(instruction));
	p->code[p->count] = instruction;
	p->too_large |= p->count >= MOST_INSTRUCTIONS;
	return p->count++;
}

/* Lets the fork or jump at that place lead to what comes next. */
static void lead_here(struct regex_program *p, size_t place)
{
	p->code[place].value = (int32_t)(p->count - place);
}

/* Replaces the code from `start` on with its repetitions. */
static void repeat(struct regex_program *p, size_t start, uint64_t least, uint64_t most)
{
	size_t length = p->count - start;
	uint64_t copies = most != ANY_NUMBER ? most : least ? least : 1;
	struct instruction *body;

	if (!length)
		return;
	body = memcpy(mem_resize(NULL, length, sizeof(*body)), p->code + start,
		      length * sizeof(*body));
	p->count = start;
	for (uint64_t copy = 0; copy < copies && !p->too_large; copy++) {
		if (copy >= least)
			emit(p, (struct instruction){ OP_FORK, 0 });
		for (size_t i = 0; i < length; i++)
			emit(p, body[i]);
	}
	if (most == ANY_NUMBER)
		emit(p, (struct instruction){ OP_FORK, -(int32_t)length });
	for (uint64_t copy = least; copy < copies && !p->too_large; copy++)
		lead_here(p, start + (size_t)(copy * length + copy - least));
	free(body);
}

/* "*", "+", "?", "{2}", "{2,}", "{,5}" or "{2,5}" */
static bool take_repeat(struct regex_program *p, struct slice *rest, uint64_t *least,
			uint64_t *most)
{
	char c = slice_at(*rest, 0);

	if (!c || !strchr("*+?{", c))
		return false;
	*rest = slice_from(*rest, 1);
	*least = c == '+';
	*most = c == '?' ? 1 : ANY_NUMBER;
	if (c != '{')
		return true;
	slice_take_number(rest, least);
	if (slice_eat(rest, S(",")))
		slice_take_number(rest, most);
	else
		*most = *least;
	p->unknown |= !slice_eat(rest, S("}"));
	return true;
}

/* "[^]a[:digit:]]" */
static size_t bracket_length(struct slice text)
{
	size_t n = slice_at(text, 1) == '^' ? 2 : 1;

	for (n += slice_at(text, n) == ']'; n < text.n && text.p[n] != ']'; n++) {
		const char end[] = { slice_at(text, n + 1), ']' };

		if (text.p[n] == '[' && end[0] && strchr(":.=", end[0]))
			n += 3 + slice_find(slice_from(text, n + 2),
					    (struct slice){ end, sizeof(end) });
	}
	return n + 1;
}

static void read_atom(struct regex_program *p, struct slice *rest)
{
	bool escaped = rest->p[0] == '\\';
	uint32_t code = 0;
	size_t length = utf8_decode(slice_from(*rest, escaped), &code);

	for (size_t i = 0; i < COUNT(assertions); i++) {
		if (slice_eat(rest, slice_of(assertions[i].text))) {
			emit(p, (struct instruction){ OP_ASSERT, assertions[i].bits });
			return;
		}
	}
	p->unknown |= !length ||
		      (escaped ? code >= '1' && code <= '9' : strchr("*+?{", rest->p[0]) != NULL);
	length = rest->p[0] == '[' ? bracket_length(*rest) : escaped + (length ? length : 1);
	emit(p, (struct instruction){ OP_TAKE,
				      (int32_t)intern_add(&p->atoms, slice_head(*rest, length)) });
	*rest = slice_from(*rest, length);
}

static void read_branches(struct regex_program *p, struct slice *rest, size_t depth);

/* Outside of any group, ")" is a character like any other. */
static void read_branch(struct regex_program *p, struct slice *rest, size_t depth)
{
	while (rest->n && rest->p[0] != '|' && (rest->p[0] != ')' || !depth) && !p->too_large) {
		size_t start = p->count;

		if (slice_eat(rest, S("("))) {
			read_branches(p, rest, depth + 1);
			slice_eat(rest, S(")"));
		} else {
			read_atom(p, rest);
		}
		for (uint64_t least, most; !p->too_large && take_repeat(p, rest, &least, &most);)
			repeat(p, start, least, most);
	}
}

/* Before each branch stands a fork to the next, and behind it a jump to the end of the next. */
static void read_branches(struct regex_program *p, struct slice *rest, size_t depth)
{
	p->too_large |= depth > DEEPEST;
	for (size_t jump = 0; !p->too_large;) {
		size_t fork = emit(p, (struct instruction){ OP_FORK, 1 });

		read_branch(p, rest, depth);
		if (jump)
			lead_here(p, jump);
		if (!slice_eat(rest, S("|")))
			break;
		jump = emit(p, (struct instruction){ OP_JUMP, 0 });
		lead_here(p, fork);
	}
}

struct regex_program regex_program_of(struct slice expression)
{
	struct regex_program program = { 0 };

	read_branches(&program, &expression, 0);
	return program;
}

void regex_program_free(struct regex_program *program)
{
	free(program->code);
	intern_free(&program->atoms);
}
