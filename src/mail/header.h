/* mail/header.h: the header of a message or of a MIME part, taken apart. Lines end in LF. */
#ifndef MX_MAIL_HEADER_H
#define MX_MAIL_HEADER_H
#include "mail/decoder.h"

enum header_name {
	HEADER_FROM,
	HEADER_SUBJECT,
	HEADER_DATE,
	HEADER_RECEIVED,
	HEADER_MESSAGE_ID,
	HEADER_REPLY_TO,
	HEADER_CC,
	HEADER_ORIGINAL_FROM,
	HEADER_LIST_POST,
	HEADER_LIST_ID,
	HEADER_MAILING_LIST,
	HEADER_X_MAILING_LIST,
	HEADER_CONTENT_TYPE,
	HEADER_CONTENT_ENCODING,
	HEADER_CONTENT_DISPOSITION,
	HEADER_COUNT
};

struct header {
	struct slice value[HEADER_COUNT]; /* the first of each name: trimmed, but still folded */
	struct slice body;
};

/* The length of the name in a line such as "Subject: text"; 0 if the line is no header field. */
size_t header_name_length(struct slice line);

/* Whether the line is a field that only raw mail shows, such as Received; and whether it is one
 * that pages show too, such as Subject. */
extern const char *const *const server_fields, *const *const writer_fields; /* as patterns */
bool header_is_servers(struct slice line);
bool header_is_writers(struct slice line);

/* Whether the line is a field that mail commonly has, and so hardly a line of text. */
bool header_is_known(struct slice line);

/* Is given each field that a record keeps. The value is trimmed, but still folded. */
typedef void header_keeper(void *context, struct slice name, struct slice value);

/* Reads the header that starts the text. It ends at a blank line, or where the lines stop being
 * fields. `keep` may be NULL. */
void header_read(struct slice text, struct header *header, header_keeper *keep, void *context);

#endif
