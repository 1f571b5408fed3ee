/* Nothing here allocates, so that running out of memory can be reported too. */
#include "base/msg.h"
#include "base/hash.h"
#include "base/utf8.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { TEXT_SIZE = 2048, MOST_KINDS = 48, FILES_PER_KIND = 5 };

struct kind {
	const char *format;
	uint64_t count, shown, last_file;
	char last[TEXT_SIZE]; /* the latest message that was not shown */
};

static const char *program_name = "mxtools";
static struct kind kinds[MOST_KINDS];
static size_t kind_count;
static int progress_width;
static msg_relay *diversion;
static void *diversion_context;

void msg_init(const char *program)
{
	program_name = program;
}

static void wipe_progress(void)
{
	if (progress_width > 0)
		fprintf(stderr, "\r%*s\r", progress_width, "");
	progress_width = 0;
}

/* What turns the direction of writing, breaks a line, or lets two names look the same. The joiners
 * U+200C and U+200D stay, since some languages need them. */
static bool is_unseen(uint32_t code)
{
	return code == 0x61c || code == 0x200b || code == 0x200e || code == 0x200f ||
	       (code >= 0x2028 && code <= 0x202e) || (code >= 0x2060 && code <= 0x206f) ||
	       code == 0xfeff || (code >= 0xe0000 && code <= 0xe007f);
}

/* Puts a question mark for each byte that is unsafe to show. */
static char *made_safe(char *text)
{
	struct slice all = slice_of(text);

	for (size_t i = 0; i < all.n;) {
		uint32_t code = 0;
		size_t n = utf8_decode(slice_from(all, i), &code);

		if (n && code >= ' ' && !utf8_is_control(code) && !is_unseen(code))
			i += n;
		else
			text[i++] = '?';
	}
	return text;
}

static void show(char *text)
{
	wipe_progress();
	fprintf(stderr, "%s: %s\n", program_name, made_safe(text));
}

#ifdef __GNUC__
__attribute__((format(printf, 3, 0)))
#endif
static void
compose(char text[TEXT_SIZE], struct place place, const char *format, va_list args)
{
	int n = 0;

	if (place.file && place.line)
		n = snprintf(text, TEXT_SIZE, "%.1024s:%" PRIu64 ": ", place.file, place.line);
	else if (place.file)
		n = snprintf(text, TEXT_SIZE, "%.1024s: ", place.file);
	vsnprintf(text + n, TEXT_SIZE - (size_t)n, format, args);
}

/* Formats the variable arguments of the calling function. */
#define COMPOSE(text, place, format) \
	do { \
		va_list args; \
		va_start(args, format); \
		compose(text, place, format, args); \
		va_end(args); \
	} while (0)

static const struct place nowhere;

/* Were there ever more kinds than places for them, the last place would count the rest. */
static struct kind *find_kind(const char *format)
{
	for (size_t i = 0; i < kind_count; i++)
		if (kinds[i].format == format)
			return &kinds[i];
	if (kind_count < MOST_KINDS)
		kinds[kind_count++].format = format;
	return &kinds[kind_count - 1];
}

void msg_divert(msg_relay *relay, void *context)
{
	diversion = relay;
	diversion_context = context;
}

void msg_deliver(struct msg_source source, const char *text)
{
	struct kind *kind = source.format ? find_kind(source.format) : NULL;
	char copy[TEXT_SIZE];

	snprintf(copy, sizeof(copy), "%s", text);
	if (!kind) {
		wipe_progress();
		progress_width = fprintf(stderr, "%s: %s", program_name, made_safe(copy));
		return;
	}
	if (kind->count++ == 0 ||
	    (source.file != kind->last_file && kind->shown < FILES_PER_KIND)) {
		show(copy);
		kind->shown++;
	} else {
		memcpy(kind->last, copy, strlen(copy) + 1);
	}
	kind->last_file = source.file;
}

static void pass_on(struct msg_source source, const char *text)
{
	if (diversion)
		diversion(diversion_context, source, text);
	else
		msg_deliver(source, text);
}

void msg_loss(struct place place, const char *format, ...)
{
	char text[TEXT_SIZE];

	COMPOSE(text, place, format);
	pass_on((struct msg_source){ format, hash_text(0, slice_of(place.file)) }, text);
}

void msg_note(const char *format, ...)
{
	char text[TEXT_SIZE];

	COMPOSE(text, nowhere, format);
	show(text);
}

void msg_die(const char *format, ...)
{
	char text[TEXT_SIZE];

	COMPOSE(text, nowhere, format);
	show(text);
	exit(EXIT_TROUBLE);
}

void msg_die_at(struct place place, const char *format, ...)
{
	char text[TEXT_SIZE];

	COMPOSE(text, place, format);
	msg_die("%s", text);
}

void msg_progress(const char *format, ...)
{
	char text[TEXT_SIZE];

	COMPOSE(text, nowhere, format);
	pass_on((struct msg_source){ 0 }, text);
}

int msg_finish(void)
{
	int status = kind_count ? EXIT_PARTIAL : EXIT_SUCCESS;

	wipe_progress();
	for (size_t i = 0; i < kind_count; i++) {
		struct kind *kind = &kinds[i];

		if (kind->count == kind->shown + 1)
			show(kind->last);
		else if (kind->count > kind->shown)
			msg_note("%s (the last of %" PRIu64 " like this)", kind->last, kind->count);
		kind->count = kind->shown = 0;
	}
	kind_count = 0;
	return status;
}
