/* mail/decoder.h: what decoding keeps between calls. A zeroed decoder is ready for use.
 * Text that is decoded lives in its input or in the arena, which the caller resets between
 * messages. It is UTF-8, but for bytes that were valid in no charset: record_add mends those. */
#ifndef MX_MAIL_DECODER_H
#define MX_MAIL_DECODER_H
#include "base/buf.h"
#include <iconv.h>

enum { CHARSET_NAME_SIZE = 40, DECODER_CONVERTERS = 16 };

struct converter {
	char name[CHARSET_NAME_SIZE];
	bool known;   /* to iconv, so the handle is open */
	bool shifted; /* it may be in another state than its first */
	iconv_t handle;
};

struct decoder {
	struct arena arena;
	struct converter converters[DECODER_CONVERTERS];
	size_t oldest; /* the converter that gives way to the next new one */
};

/* The open converter from a charset to UTF-8, in its first state; NULL if iconv has none.
 * The name must be shorter than CHARSET_NAME_SIZE. It lasts until the next call. */
struct converter *decoder_converter(struct decoder *decoder, struct slice charset);

/* An empty buf in the arena, with room for that many bytes. */
struct buf decoder_buf(struct decoder *decoder, size_t room);

void decoder_free(struct decoder *decoder);

#endif
