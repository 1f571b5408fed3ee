#include "mail/encoded.h"
#include "mail/charset.h"
#include "mail/transfer.h"

struct encoded_word {
	struct slice charset, text;
	bool base64;
};

struct slice encoded_unfold(struct decoder *decoder, struct slice value)
{
	struct buf out;

	if (slice_find_byte(value, '\n') == value.n)
		return value;
	out = decoder_buf(decoder, value.n);
	while (value.n) {
		buf_add_item(&out, S(" "), slice_take_line(&value));
		value = slice_from(value, is_blank(slice_at(value, 0)));
	}
	return buf_slice(&out);
}

static bool is_charset_byte(char c)
{
	return c > ' ' && c <= '~' && c != '?' && c != '=';
}

/* Takes "=?utf-8?Q?caf=C3=A9?=". */
static bool take_word(struct slice *text, struct encoded_word *word)
{
	struct slice rest = *text;
	size_t end;

	if (!slice_eat(&rest, S("=?")))
		return false;
	word->charset = slice_head(rest, slice_run(rest, is_charset_byte));
	rest = slice_from(rest, word->charset.n);
	word->base64 = slice_ieat(&rest, S("?B?"));
	if (!word->base64 && !slice_ieat(&rest, S("?Q?")))
		return false;
	/* Some programs leave the question mark that ends a sentence as it is. */
	end = slice_find_byte(rest, '?');
	while (slice_at(rest, end + 1) == '?')
		end++;
	if (slice_at(rest, end + 1) != '=')
		return false;
	word->text = slice_head(rest, end);
	*text = slice_from(rest, end + 2);
	return true;
}

static void add_bytes(struct buf *bytes, const struct encoded_word *word)
{
	if (word->base64) {
		transfer_add_base64(bytes, word->text);
		return;
	}
	for (size_t i = 0; i < word->text.n; i++) {
		char c = word->text.p[i];
		int byte = c == '=' ? slice_hex_byte(slice_from(word->text, i + 1)) : -1;

		if (byte >= 0)
			i += 2;
		else
			byte = c == '_' ? ' ' : c;
		buf_add_byte(bytes, (char)byte);
	}
}

static void add_on_one_line(struct buf *out, struct slice text)
{
	size_t start = out->n;

	buf_add(out, text);
	for (size_t i = start; i < out->n; i++)
		if (out->p[i] == '\n' || out->p[i] == '\r')
			out->p[i] = ' ';
}

/* Takes the encoded words that follow each other, without the space between them.
 * Neighbours in one charset are converted together. */
static bool take_words(struct decoder *decoder, struct buf *out, struct buf *bytes,
		       struct slice *text)
{
	struct encoded_word word, next;
	bool more = true;

	if (!take_word(text, &word))
		return false;
	while (more) {
		struct slice rest = slice_ltrim(*text);

		add_bytes(bytes, &word);
		more = take_word(&rest, &next);
		if (!more || !slice_ieq(word.charset, next.charset)) {
			add_on_one_line(out, charset_decode(decoder, word.charset, buf_slice(bytes),
							    false));
			bytes->n = 0;
		}
		if (more) {
			word = next;
			*text = rest;
		}
	}
	return true;
}

struct slice encoded_text(struct decoder *decoder, struct slice value)
{
	struct slice text = encoded_unfold(decoder, value);
	struct buf out, bytes;

	if (slice_find_byte(text, '?') == text.n)
		return slice_trim(text);
	out = decoder_buf(decoder, text.n);
	bytes = decoder_buf(decoder, text.n);
	while (text.n) {
		size_t plain = slice_find(text, S("=?"));

		if (!plain && take_words(decoder, &out, &bytes, &text))
			continue;
		plain += !plain;
		buf_add(&out, slice_head(text, plain));
		text = slice_from(text, plain);
	}
	return slice_trim(buf_slice(&out));
}
