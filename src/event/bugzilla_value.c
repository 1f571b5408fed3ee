/* Bugzilla's labels and values, as wrapping and archives leave them. */
#include "base/utf8.h"
#include "event/bugzilla.h"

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

	if (!local || !slice_eat(&host, S(" at ")))
		return 0;
	host.n = dotted_length(host, is_host_byte);
	slice_chop(&host, S("."));
	if (!is_alpha(slice_last(host)) ||
	    (slice_find_byte(host, '.') == host.n && slice_find_byte(host, ' ') == host.n))
		return 0;
	return local + 4 + host.n;
}

size_t bugzilla_word_length(struct slice text)
{
	size_t hidden = hidden_length(text, dotted_length(text, is_local_byte));

	return hidden ? hidden : slice_take_word(&text).n;
}

static void add_address(struct buf *out, struct slice hidden)
{
	for (bool joint = false; hidden.n; joint = !joint) {
		struct slice word = slice_take(&hidden, ' ');

		buf_add(out, !joint ? word : slice_eq(word, S("at")) ? S("@") : S("."));
	}
}

struct slice bugzilla_addresses(struct arena *arena, struct slice text)
{
	struct buf out = { .arena = arena };

	if (!slice_has(text, S(" at ")))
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
