/* Bugzilla's values and people, as wrapping and archives leave them. */
#include "base/text.h"
#include "base/utf8.h"
#include "tracker/bugzilla/bugzilla.h"
#include "tracker/disguise.h"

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
	struct slice text = slice_trim(disguise_undo_addresses(arena, who.text));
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
		value.text = disguise_undo_addresses(arena, value.text);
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
