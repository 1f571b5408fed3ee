/* Bugzilla's labels and values, as wrapping and archives leave them. */
#include "base/utf8.h"
#include "event/bugzilla.h"

static bool is_host_byte(char c)
{
	return is_alnum(c) || c == '.' || c == '-';
}

/* Whether " at " at offset i stands between a local part and a host with a dot in it. */
static bool is_hidden_at(struct slice text, size_t i)
{
	struct slice host = slice_from(text, i + 4);

	host.n = slice_run(host, is_host_byte);
	slice_chop(&host, S("."));
	return i && (is_host_byte(text.p[i - 1]) || text.p[i - 1] == '_') &&
	       slice_find_byte(host, '.') < host.n && is_alpha(slice_last(host));
}

struct slice bugzilla_addresses(struct arena *arena, struct slice text)
{
	struct buf out = { .arena = arena };
	size_t done = 0;

	for (size_t i = 0; (i += slice_find(slice_from(text, i), S(" at "))) < text.n; i++) {
		if (i >= done && is_hidden_at(text, i)) {
			buf_add(&out, slice_from(slice_head(text, i), done));
			buf_add_byte(&out, '@');
			done = i + 4;
		}
	}
	if (!done)
		return text;
	buf_add(&out, slice_from(text, done));
	return buf_slice(&out);
}

struct slice bugzilla_login(struct arena *arena, struct slice who)
{
	struct slice rest = who = slice_trim(bugzilla_addresses(arena, who)), login = S("");
	size_t open = slice_rfind(who, S("<"));

	if (open < who.n) {
		rest = slice_from(who, open + 1);
		return slice_take(&rest, '>');
	}
	/* Old releases write the time behind the login. */
	while (rest.n) {
		struct slice word = slice_take_word(&rest);

		if (slice_find_byte(word, '@') < word.n)
			login = word;
		else if (!login.n && word.n == sizeof("2010-01-01") - 1 && word.p[4] == '-' &&
			 is_digit(word.p[0]))
			return slice_before(who, word);
	}
	slice_eat(&login, S("("));
	slice_chop(&login, S(")"));
	return login.n ? login : who;
}

struct slice bugzilla_value(struct arena *arena, struct slice label, struct slice value)
{
	value = slice_trim(value);
	if (slice_eq(value, S("---")))
		return S("");
	if (slice_eq(label, S("Summary")) || slice_ends(label, S("Whiteboard")) ||
	    slice_ends(label, S("description")))
		return value;
	return bugzilla_addresses(arena, value);
}

size_t bugzilla_label_ending(struct slice text)
{
	/* Of two that end alike, the longer comes first. */
	static const struct slice labels[] = {
		SLICE("Bug ID"),
		SLICE("Bug #"),
		SLICE("Summary"),
		SLICE("Classification"),
		SLICE("Product"),
		SLICE("Component"),
		SLICE("OS/Version"),
		SLICE("Kernel Version"),
		SLICE("Version"),
		SLICE("Hardware"),
		SLICE("Platform"),
		SLICE("OS"),
		SLICE("Status"),
		SLICE("Resolution"),
		SLICE("Severity"),
		SLICE("Priority"),
		SLICE("Assignee"),
		SLICE("AssignedTo"),
		SLICE("Reporter"),
		SLICE("ReportedBy"),
		SLICE("QA Contact"),
		SLICE("QAContact"),
		SLICE("CC"),
		SLICE("URL"),
		SLICE("Keywords"),
		SLICE("Status Whiteboard"),
		SLICE("Whiteboard"),
		SLICE("Target Milestone"),
		SLICE("Depends on"),
		SLICE("Blocks"),
		SLICE("See Also"),
		SLICE("Flags"),
		SLICE("Ever confirmed"),
		SLICE("Ever Confirmed"),
		SLICE("Last reconfirmed"),
		SLICE("Last Closed"),
		SLICE("Deadline"),
		SLICE("Regression"),
		SLICE("Alias"),
		SLICE("Group"),
	};

	for (size_t i = 0; i < COUNT(labels); i++) {
		struct slice before = text;

		if (slice_chop(&before, labels[i]) && (!before.n || is_space(slice_last(before))))
			return labels[i].n;
	}
	return 0;
}

/* An archive that hides addresses makes a piece longer than Bugzilla wrote it. */
static struct slice as_sent(const struct wrapped *value, struct slice piece)
{
	return utf8_length(piece) > value->width ? bugzilla_addresses(value->text.arena, piece)
						 : piece;
}

void wrapped_add(struct wrapped *value, struct slice piece)
{
	struct slice last = as_sent(value, value->last);
	/* A break at a space drops the space; a word that is too long is cut with no mark. */
	bool in_word = utf8_length(last) >= value->width && slice_find_byte(last, ' ') == last.n &&
		       slice_last(last) != ',';

	value->last = piece = slice_trim(piece);
	if (piece.n)
		buf_add_item(&value->text, in_word ? S("") : S(" "), piece);
}

bool wrapped_continues(const struct wrapped *value, struct slice piece)
{
	return value->last.n &&
	       utf8_length(value->last) + 1 + utf8_length(slice_take_word(&piece)) > value->width;
}
