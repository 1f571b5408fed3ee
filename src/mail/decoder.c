#include "mail/decoder.h"
#include "base/msg.h"
#include <errno.h>

static void close_converter(struct converter *converter)
{
	if (converter->known)
		iconv_close(converter->handle);
	*converter = (struct converter){ 0 };
}

static struct converter *open_converter(struct decoder *decoder, struct slice charset)
{
	struct converter *converter = &decoder->converters[decoder->oldest];

	decoder->oldest = (decoder->oldest + 1) % DECODER_CONVERTERS;
	close_converter(converter);
	memcpy(converter->name, charset.p, charset.n);
	converter->handle = iconv_open("UTF-8", converter->name);
	converter->known = (intptr_t)converter->handle != -1;
	if (!converter->known && errno == ENOMEM)
		msg_die("out of memory for the charset %s", converter->name);
	return converter;
}

struct converter *decoder_converter(struct decoder *decoder, struct slice charset)
{
	struct converter *converter = NULL;

	for (size_t i = 0; i < DECODER_CONVERTERS && !converter; i++)
		if (slice_ieq(slice_of(decoder->converters[i].name), charset))
			converter = &decoder->converters[i];
	if (!converter)
		converter = open_converter(decoder, charset);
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
