#include "split/splitter.h"
#include "base/mem.h"
#include "base/output.h"
#include "base/scan.h"
#include "base/tsv.h"
#include "mail/token.h"

#define LAST_POSITION UINT64_C(999999999999)

void splitter_write(struct splitter *splitter, struct message *message, bool newest_first)
{
	struct buf *out = splitter->out;
	size_t start = out->n;

	splitter->count++;
	splitter->records++;
	if (splitter->reporting)
		return;
	message->position = newest_first ? LAST_POSITION - splitter->count : splitter->count;
	record_add(out, message);
	/* One search of the record is much quicker than one for each column, and seldom finds any.
	 */
	if (message->reply_key.n || token_is_in(slice_from(buf_slice(out), start))) {
		out->n = start;
		token_hide(&splitter->decoder.arena, message);
		record_add(out, message);
	}
	if (splitter->holding) {
		splitter->held = mem_grow(splitter->held, &splitter->held_room,
					  splitter->held_count + 1, sizeof(start));
		splitter->held[splitter->held_count++] = start;
	}
	output_commit();
}

void splitter_hold(struct splitter *splitter)
{
	splitter->holding = true;
	splitter->count = splitter->held_count = 0;
	progress_pause(&splitter->progress);
}

void splitter_release(struct splitter *splitter, uint64_t before)
{
	for (size_t i = 0; i < splitter->held_count; i++) {
		char *digits = splitter->out->p + splitter->held[i] + RECORD_POSITION_OFFSET;
		struct slice text = { digits, STAMP_POSITION_DIGITS };
		uint64_t position = 0;

		slice_take_number(&text, &position);
		position = position > LAST_POSITION / 2 ? position - before : position + before;
		for (size_t at = STAMP_POSITION_DIGITS; at--; position /= 10)
			digits[at] = (char)('0' + position % 10);
	}
	splitter->holding = false;
	splitter->count += before;
}

void splitter_report_size(const struct splitter *splitter, struct place origin)
{
	msg_loss(
		origin,
		"a message is longer than %zu bytes, and only its start was kept; raise --max-size",
		splitter->max_size);
}

void splitter_name(struct splitter *splitter, const char *container)
{
	for (size_t i = 0; splitter->reporting && i < SPLITTER_CONTAINERS; i++) {
		if (!splitter->containers[i])
			splitter->containers[i] = container;
		if (strcmp(splitter->containers[i], container) == 0)
			return;
	}
}

void splitter_end_file(struct splitter *splitter, const char *path)
{
	struct buf *out = splitter->out;

	if (!splitter->reporting)
		return;
	tsv_add(out, slice_of(path));
	if (!splitter->containers[0])
		buf_add(out, S("\tempty"));
	for (size_t i = 0; i < SPLITTER_CONTAINERS && splitter->containers[i]; i++) {
		buf_add_byte(out, i ? '+' : '\t');
		buf_add(out, slice_of(splitter->containers[i]));
		splitter->containers[i] = NULL;
	}
	buf_add_byte(out, '\t');
	buf_add_number(out, splitter->records, 1);
	buf_add_byte(out, '\n');
	output_commit();
}

void splitter_skip(struct input *in, size_t n)
{
	in->lines += scan_count(input_window(in).p, n, '\n');
	input_skip(in, n);
}

void splitter_free(struct splitter *splitter)
{
	free(splitter->held);
	decoder_free(&splitter->decoder);
}
