#include "mail/encoded.h"
#include "mail/mime.h"

/* The values that are asked for are short; later pieces are passed over. */
enum { MOST_PIECES = 32 };

struct piece {
	struct slice text;
	bool extended; /* its name ended in "*" */
};

static bool is_value_byte(char c)
{
	return c > ';' || (!is_space(c) && c != ';');
}

static bool is_token_byte(char c)
{
	return c > '=' || (is_value_byte(c) && c != '=' && c != '(' && c != '"');
}

/* Without the white space and the comments at its start. */
static inline struct slice skip_comments(struct slice text)
{
	while (slice_at(text = slice_ltrim(text), 0) == '(')
		slice_take(&text, ')');
	return text;
}

static struct slice take_run(struct slice *rest, bool (*in_class)(char))
{
	struct slice run = slice_head(*rest, slice_run(*rest, in_class));

	*rest = slice_from(*rest, run.n);
	return run;
}

struct slice params_type(struct slice field)
{
	field = skip_comments(field);
	slice_eat(&field, S("\""));
	return take_run(&field, is_token_byte);
}

/* Takes a word, or a quoted string, whose backslashes stay. */
static struct slice take_value(struct slice *rest)
{
	struct slice value;
	size_t n = 0;

	*rest = skip_comments(*rest);
	if (!slice_eat(rest, S("\"")))
		return take_run(rest, is_value_byte);
	while (n < rest->n && rest->p[n] != '"')
		n += rest->p[n] == '\\' ? 2 : 1;
	value = slice_head(*rest, n);
	*rest = slice_from(*rest, n + 1);
	return value;
}

/* Takes the next `name=value`. The semicolon before it may be missing. */
static bool take_param(struct slice *rest, struct slice *name, struct slice *value)
{
	while ((*rest = skip_comments(*rest)).n) {
		*name = take_run(rest, is_token_byte);
		*rest = skip_comments(*rest);
		if (slice_eat(rest, S("="))) {
			*value = take_value(rest);
			return true;
		}
		*rest = slice_from(*rest, !name->n);
	}
	return false;
}

/* "us-ascii'en'a%20b" without its charset and language. */
static struct slice without_language(struct slice text)
{
	struct slice rest = text;

	slice_take(&rest, '\'');
	return slice_has(rest, S("'")) ? slice_from(rest, slice_find_byte(rest, '\'') + 1) : text;
}

static void add_piece(struct buf *out, struct piece piece)
{
	for (size_t i = 0; i < piece.text.n; i++) {
		char c = piece.text.p[i];
		int byte = piece.extended && c == '%'
				   ? slice_hex_byte(slice_from(piece.text, i + 1))
				   : -1;

		if (byte >= 0) {
			c = (char)byte;
			i += 2;
		} else if (c == '\\' && i + 1 < piece.text.n) {
			c = piece.text.p[++i];
		}
		buf_add_byte(out, c);
	}
}

/* The number of a piece from what follows the parameter's name: "", "*", "*2" or "*2*". */
static uint64_t piece_number(struct slice suffix)
{
	uint64_t number = 0;

	slice_chop(&suffix, S("*"));
	if (slice_eat(&suffix, S("*")))
		slice_take_number(&suffix, &number);
	return suffix.n ? MOST_PIECES : number;
}

struct slice params_get(struct decoder *decoder, struct slice field, struct slice name)
{
	struct slice rest = encoded_unfold(decoder, field), found, value;
	struct piece pieces[MOST_PIECES];
	struct buf out = { .arena = &decoder->arena };
	size_t count = 0;
	char letter = name.p[name.n / 2];

	/* One letter of the name dismisses most fields that lack it. */
	if (slice_find_byte(rest, letter) == rest.n &&
	    slice_find_byte(rest, (char)(letter - 'a' + 'A')) == rest.n)
		return S("");
	while (take_param(&rest, &found, &value)) {
		uint64_t number = slice_ieat(&found, name) ? piece_number(found) : MOST_PIECES;

		if (number >= MOST_PIECES)
			continue;
		while (count <= number)
			pieces[count++] = (struct piece){ 0 };
		if (!pieces[number].text.n)
			pieces[number] = (struct piece){ value, slice_ends(found, S("*")) };
	}
	if (count && pieces[0].extended)
		pieces[0].text = without_language(pieces[0].text);
	else if (count == 1 && slice_find_byte(pieces[0].text, '\\') == pieces[0].text.n)
		return pieces[0].text;
	for (size_t i = 0; i < count; i++)
		add_piece(&out, pieces[i]);
	return buf_slice(&out);
}
