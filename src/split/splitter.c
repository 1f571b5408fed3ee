#include "split/splitter.h"
#include "base/output.h"
#include "mail/token.h"

#define LAST_POSITION UINT64_C(999999999999)

void splitter_write(struct splitter *splitter, struct message *message, bool newest_first)
{
	splitter->count++;
	token_hide(&splitter->decoder.arena, message);
	message->position = newest_first ? LAST_POSITION - splitter->count : splitter->count;
	record_add(splitter->out, message);
	output_commit();
}

void splitter_report_size(const struct splitter *splitter, struct message *message)
{
	message->flags.truncated = true;
	msg_loss(
		message->origin,
		"a message is longer than %zu bytes, and only its start was kept; raise --max-size",
		splitter->max_size);
}

void splitter_free(struct splitter *splitter)
{
	decoder_free(&splitter->decoder);
}
