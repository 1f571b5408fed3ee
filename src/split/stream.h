/* split/stream.h: the stages by which a path becomes streams of text for the containers. */
#ifndef MX_SPLIT_STREAM_H
#define MX_SPLIT_STREAM_H
#include "base/input.h"
#include "split/splitter.h"
#include <sys/types.h>

enum folder_role {
	FOLDER_FILE,
	FOLDER_IN_MAILDIR,     /* in its cur or new, and so one message */
	FOLDER_BESIDE_MAILDIR, /* elsewhere in it, where its server keeps indexes */
	FOLDER_ACCESSORY,      /* an attachment, a style sheet or the like of a mirrored tree */
	FOLDER_SKIPPED,        /* a dot file, a link to a folder, or a Maildir's tmp */
	FOLDER_UNREADABLE      /* it has been reported, and makes the exit status 1 */
};

typedef void folder_visitor(void *context, const char *path, enum folder_role role, enum tree tree);

/* Visits every file below the folder, in natural order. A folder that is skipped is visited as if
 * it were a file. Dot folders are skipped, but in a Maildir. */
void folder_walk(const char *path, folder_visitor *visit, void *context);

/* Whether a file has the name of a page, and whether it is one of a known generator. */
bool tree_may_be_page(struct slice name);
bool tree_is_page(const char *path);

/* Whether a file or folder there is named as only a mirror's own are. */
bool tree_is_accessory(struct slice name, enum tree tree);

/* Passes the headers of saved HTTP responses, if the input starts with any. False, with a message,
 * if what follows is of no use. */
bool http_pass(struct splitter *splitter, struct input *in);

/* A compressed stream, read through the system's decompressor.
 * It is started without a shell, and is given the file. Where the stream is a pipe or itself
 * unpacked, a copy of this process feeds it. */

struct unpacker {
	struct input plain; /* what to read; if the stream is broken, it reports that and fails */
	struct input pipe;
	const char *program;
	pid_t decompressor, feeder; /* 0 once they are waited for */
	int complaints;             /* the decompressor's standard error */
};

/* The program that unpacks a stream with this start, or NULL. UNPACK_MAGIC_SIZE bytes tell. */
enum { UNPACK_MAGIC_SIZE = 4 };
const char *unpack_program(struct slice start);

/* Whether bytes in the midst of text start such a stream. */
bool unpack_is_certain(struct slice start);

/* Starts `program -dc` on the window and the rest of `packed`, which the caller must not read
 * any further. False, with a message, if it cannot be started. The unpacker must not move. */
bool unpack_open(struct unpacker *unpacker, const char *program, struct input *packed);

/* Ends the children, also if the stream was not read to its end. */
void unpack_close(struct unpacker *unpacker);

/* A stream as the containers read it: UTF-16 as UTF-8, without a BOM, and with
 * LF for CRLF and for a lone CR. Other bytes stay as they are. */

struct recoder {
	struct input text; /* what to read; it fails when `raw` does */
	struct input *raw;
	struct splitter *splitter; /* is told of the progress */
	bool wide, big_endian, after_cr;
	struct buf narrowed;
	size_t ascii_run; /* of the last bytes of UTF-16 */
	bool mixed;       /* other text was found behind it */
};

/* The recoder must not move until it is closed. */
void recode_open(struct recoder *recoder, struct input *raw, struct splitter *splitter);

/* Leaves the raw input open. */
void recode_close(struct recoder *recoder);

#endif
