#include "mail/decoder.h"
#include "base/msg.h"
#include <errno.h>

static void close_converter(struct converter *converter)
{
	if (converter->known)
		iconv_close(converter->handle);
	*converter = (struct converter){ 0 };
}

/* The old handle is closed last, so that the C library keeps the charset's tables loaded. */
static void open_converter(struct converter *converter, struct slice charset)
{
	struct converter fresh = { 0 };

	memcpy(fresh.name, charset.p, charset.n);
	fresh.handle = iconv_open("UTF-8", fresh.name);
	fresh.known = (intptr_t)fresh.handle != -1;
	if (!fresh.known && errno == ENOMEM)
		msg_die("out of memory for the charset %s", fresh.name);
	close_converter(converter);
	*converter = fresh;
}

struct converter *decoder_converter(struct decoder *decoder, struct slice charset)
{
	struct converter *converter = NULL;

	for (size_t i = 0; i < DECODER_CONVERTERS && !converter; i++)
		if (slice_ieq(slice_of(decoder->converters[i].name), charset))
			converter = &decoder->converters[i];
	if (!converter) {
		converter = &decoder->converters[decoder->oldest];
		decoder->oldest = (decoder->oldest + 1) % DECODER_CONVERTERS;
		open_converter(converter, charset);
	} else if (converter->shifted) {
		/* The reset below does nothing in musl. */
		open_converter(converter, charset);
	}
	if (!converter->known)
		return NULL;
	iconv(converter->handle, NULL, NULL, NULL, NULL);
	return converter;
}

struct buf decoder_buf(struct decoder *decoder, size_t room)
{
	struct buf buf = { .arena = &decoder->arena };

	buf_reserve(&buf, room);
	return buf;
}

void decoder_free(struct decoder *decoder)
{
	for (size_t i = 0; i < DECODER_CONVERTERS; i++)
		close_converter(&decoder->converters[i]);
	arena_free(&decoder->arena);
}
