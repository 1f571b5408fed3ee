/* Bugzilla's values and people, as wrapping and archives leave them. */
#include "base/text.h"
#include "base/utf8.h"
#include "tracker/bugzilla/bugzilla.h"

static bool is_host_byte(char c)
{
	return is_alnum(c) || c == '.' || c == '-';
}

static bool is_local_byte(char c)
{
	return is_host_byte(c) || c == '_' || c == '+';
}

/* The length of the words that start the text, joined by " dot ", as some sites write them. */
static size_t dotted_length(struct slice text, bool (*in_word)(char))
{
	size_t n = slice_run(text, in_word);

	while (n && slice_starts(slice_from(text, n), S(" dot ")) && in_word(slice_at(text, n + 5)))
		n += 5 + slice_run(slice_from(text, n + 5), in_word);
	return n;
}

/* The length of the "ada at example.org" or "ada at example dot org" that starts the text; else 0.
 */
static size_t hidden_length(struct slice text, size_t local)
{
	struct slice host = slice_from(text, local);

	if (!local || !(slice_eat(&host, S(" at ")) || slice_eat(&host, S("(a)"))))
		return 0;
	host.n = dotted_length(host, is_host_byte);
	slice_chop(&host, S("."));
	if (!is_alpha(slice_last(host)) ||
	    (slice_find_byte(host, '.') == host.n && slice_find_byte(host, ' ') == host.n))
		return 0;
	return slice_before(text, host).n + host.n;
}

size_t bugzilla_word_length(struct slice text)
{
	size_t hidden = hidden_length(text, dotted_length(text, is_local_byte));

	return hidden ? hidden : slice_take_word(&text).n;
}

static void add_address(struct buf *out, struct slice hidden)
{
	if (slice_has(hidden, S("(a)"))) {
		buf_add(out, slice_take(&hidden, '('));
		buf_add_byte(out, '@');
		hidden = slice_from(hidden, 2);
	}
	for (bool joint = false; hidden.n; joint = !joint) {
		struct slice word = slice_take(&hidden, ' ');

		buf_add(out, !joint ? word : slice_eq(word, S("at")) ? S("@") : S("."));
	}
}

struct slice bugzilla_addresses(struct arena *arena, struct slice text)
{
	struct buf out = { .arena = arena };

	if (!slice_has(text, S(" at ")) && !slice_has(text, S("(a)")))
		return text;
	buf_reserve(&out, text.n);
	while (text.n) {
		size_t local = dotted_length(text, is_local_byte),
		       hidden = hidden_length(text, local);
		size_t n = hidden ? hidden : local ? local : 1;

		if (hidden)
			add_address(&out, slice_head(text, n));
		else
			buf_add(&out, slice_head(text, n));
		text = slice_from(text, n);
	}
	return buf_slice(&out);
}

static bool has_at(struct slice text)
{
	return slice_find_byte(text, '@') < text.n;
}

/* The last address that stands as a word or in round brackets. Old releases write the time behind
 * it, which is taken off. */
static struct slice find_bare_login(struct slice *who)
{
	struct slice login = S("");

	for (struct slice rest = *who; rest.n;) {
		struct slice word = slice_take_word(&rest);

		if (has_at(word)) {
			login = word;
		} else if (word.n == sizeof("2010-01-01") - 1 && word.p[4] == '-' &&
			   is_digit(word.p[0])) {
			*who = slice_before(*who, word);
			break;
		}
	}
	return login;
}

/* In brackets there is an address, so any word will do for the "@": "ada en example.org". */
static struct slice bracketed_login(struct arena *arena, struct slice login)
{
	struct buf address = { .arena = arena };
	struct match m;

	if (has_at(login))
		return login;
	if (pattern_match("%w %w %w%$", login, &m))
		m.hole[1] = m.hole[2];
	else if (!pattern_match("%w_at_%w%$", login, &m))
		return login;
	if (!slice_has(m.hole[1], S(".")))
		return login;
	buf_add(&address, m.hole[0]);
	buf_add_item(&address, S("@"), m.hole[1]);
	return buf_slice(&address);
}

struct person bugzilla_person(struct arena *arena, struct value who)
{
	struct slice text = slice_trim(bugzilla_addresses(arena, who.text));
	struct slice login = slice_from(text, slice_rfind(text, S("<")));
	struct person person = { .cut = who.cut };

	if (!login.n)
		login = find_bare_login(&text);
	person.name = text_fold(arena, login.n ? slice_before(text, login) : text);
	if (slice_eat(&login, S("<"))) {
		person.cut &= slice_find_byte(login, '>') == login.n;
		login = bracketed_login(arena, slice_head(login, slice_find_byte(login, '>')));
	} else if (slice_eat(&login, S("("))) {
		slice_chop(&login, S(")"));
	}
	person.login = login;
	person.address = has_at(login) ? login : S("");
	return person;
}

struct value bugzilla_value(struct arena *arena, struct slice label, struct value value)
{
	value = value_trim(value);
	if (slice_eq(value.text, S("---")))
		value.text.n = 0;
	else if (!slice_eq(label, S("Summary")) && !slice_ends(label, S("Whiteboard")) &&
		 !slice_ends(label, S("description")))
		value.text = bugzilla_addresses(arena, value.text);
	return value;
}

/* A word that is too long is cut with no mark. An archive that hides addresses makes such a piece
 * longer than Bugzilla wrote it, and puts spaces into it. */
static bool is_cut_word(struct slice piece, size_t width)
{
	size_t length = utf8_length(piece);

	if (length < width || slice_last(piece) == ',')
		return false;
	for (struct slice rest = piece; slice_take(&rest, ' '), rest.n;)
		if (length == width || !(slice_eat(&rest, S("at ")) || slice_eat(&rest, S("dot "))))
			return false;
	return slice_find_byte(piece, ' ') == piece.n || length - S(" at").n >= width;
}

/* Releases before 3.2 also break behind a hyphen. */
static bool is_broken_at_hyphen(struct slice last, struct slice piece)
{
	return slice_chop(&last, S("-")) && is_alnum(slice_last(last)) &&
	       is_alnum(slice_at(piece, 0)) && !slice_starts(piece, S("and ")) &&
	       !slice_starts(piece, S("or "));
}

void wrapped_add(struct wrapped *value, struct slice piece)
{
	struct slice last = value->last;

	value->last = piece = slice_trim(piece);
	/* A break at a space drops the space. */
	if (piece.n)
		buf_add_item(&value->text,
			     is_cut_word(last, value->width) || is_broken_at_hyphen(last, piece)
				     ? S("")
				     : S(" "),
			     piece);
}

bool wrapped_continues(const struct wrapped *value, struct slice piece)
{
	return value->last.n &&
	       utf8_length(value->last) + 1 + utf8_length(slice_take_word(&piece)) > value->width;
}
