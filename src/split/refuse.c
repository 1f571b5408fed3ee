/* Files that users bring and that are no container. Each is named, and not read. */
#include "split/containers.h"

#define SAVE_AS_TEXT "; save the page as plain text, or fetch the mbox"
#define UNPACK_FIRST "; unpack it, and name the folder"

enum { SNIFF_SIZE = 512, TAR_MAGIC_OFFSET = 257 };

static const struct {
	struct slice magic; /* in any letter case */
	size_t offset;
	const char *what;
} formats[] = {
	{ SLICE("<!DOCTYPE html"), 0, "HTML source" SAVE_AS_TEXT },
	{ SLICE("<html"), 0, "HTML source" SAVE_AS_TEXT },
	{ SLICE("<head"), 0, "HTML source" SAVE_AS_TEXT },
	{ SLICE("<body"), 0, "HTML source" SAVE_AS_TEXT },
	{ SLICE("<meta"), 0, "HTML source" SAVE_AS_TEXT },
	{ SLICE("<div"), 0, "HTML source" SAVE_AS_TEXT },
	{ SLICE("<pre"), 0, "HTML source" SAVE_AS_TEXT },
	{ SLICE("<table"), 0, "HTML source" SAVE_AS_TEXT },
	{ SLICE("<p>"), 0, "HTML source" SAVE_AS_TEXT },
	{ SLICE("<!--"), 0, "HTML source" SAVE_AS_TEXT },
	{ SLICE("<?xml"), 0, "XML or HTML source" SAVE_AS_TEXT },
	{ SLICE("{\\rtf"), 0, "an RTF document; save it as plain text" },
	{ SLICE("{\""), 0, "JSON; fetch the mbox instead" },
	{ SLICE("[{"), 0, "JSON; fetch the mbox instead" },
	{ SLICE("%PDF-"), 0, "a PDF" SAVE_AS_TEXT },
	{ SLICE("PK\3\4"), 0, "a zip archive or an office document" UNPACK_FIRST },
	{ SLICE("7z\xbc\xaf"), 0, "a 7z archive" UNPACK_FIRST },
	{ SLICE("Rar!\x1a"), 0, "a RAR archive" UNPACK_FIRST },
	{ SLICE("ustar"), TAR_MAGIC_OFFSET, "a tar archive" UNPACK_FIRST },
	{ SLICE("\x89PNG"), 0, "a picture (PNG image)" SAVE_AS_TEXT },
	{ SLICE("\xff\xd8\xff"), 0, "a picture (JPEG image)" SAVE_AS_TEXT },
	{ SLICE("GIF8"), 0, "a picture (GIF image)" SAVE_AS_TEXT },
	{ SLICE("WEBPVP8"), 8, "a picture (WebP image)" SAVE_AS_TEXT },
	{ SLICE("!BDN"), 0, "an Outlook PST file; export it as an mbox" },
	{ SLICE("\xd0\xcf\x11\xe0"), 0, "an Outlook or Office file; export it as an mbox or text" },
};

/* A stray NUL does not make text binary. */
static bool is_binary(struct slice line)
{
	size_t controls = 0;

	for (size_t i = 0; i < line.n; i++)
		controls += (unsigned char)line.p[i] < ' ' && line.p[i] != '\t';
	return controls > 2 + line.n / 16;
}

static const char *look_of(struct slice line)
{
	for (size_t i = 0; i < COUNT(formats); i++)
		if (slice_istarts(slice_from(line, formats[i].offset), formats[i].magic))
			return formats[i].what;
	return is_binary(line) ? "binary data; man mxsplit lists what is read" : NULL;
}

bool refuse_read(struct dump *dump)
{
	const char *look;

	if (dump->started)
		return false;
	look = look_of(
		slice_ltrim(slice_first_line(slice_head(lines_raw(&dump->lines), SNIFF_SIZE))));
	if (!look)
		return false;
	msg_loss((struct place){ dump->lines.in->name, 0 }, "it looks like %s", look);
	dump->abandoned = true;
	return true;
}
