/* split/raw.h: a raw message whose start and end are found, and the digest that it may be. */
#ifndef MX_SPLIT_RAW_H
#define MX_SPLIT_RAW_H
#include "mail/header.h"
#include "split/splitter.h"

struct raw {
	struct slice text;
	struct place origin;
	uint64_t lines_above;   /* between the origin and the text */
	struct slice separator; /* an mbox's, whose date counts for want of a better one */
	bool truncated;
	bool bounded;    /* its container shows where it ends */
	bool one_sender; /* it is known to have just one From field, which spares a search */

	/* Of a message in a digest. */
	const struct message *digest;
	int depth;
	bool decoded; /* its text is the digest's, and so is UTF-8 whatever it declares */
};

/* Writes the message's record, or those of the messages in a digest, and empties the decoder's
 * arena. A text that is longer than max_size is cut; that and any leftover are reported. */
void raw_write(struct splitter *splitter, const struct raw *raw);

/* Whether its subject or its sender says that a message is a digest, and no reply to one. */
bool digest_is_named(const struct message *message);

enum digest_result { DIGEST_NONE, DIGEST_WRITTEN, DIGEST_REPORTED };

/* If the message is a digest, writes the records of those in it, or reports that its form is
 * unknown. The message's header has been read. */
enum digest_result digest_write(struct splitter *splitter, const struct raw *raw,
				const struct header *header, const struct message *message);

#endif
