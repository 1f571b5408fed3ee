/* Files that users bring and that are no container. Each is named, and not read. */
#include "split/containers.h"

#define SAVE_AS_TEXT "; save the page as HTML or plain text, or fetch the mbox"
#define NO_MAIL_IN_JSON "JSON with no message of Pony Mail in it; fetch the mbox instead"
#define UNPACK_WITH(command) "; unpack it with '" command "', and name the folder"

enum { SNIFF_SIZE = 512, TAR_MAGIC_OFFSET = 257 };

struct format {
	const char *name; /* for the report */
	const char *what;
	const char *const *starts;
	size_t offset; /* of those starts in the first line */
};

/* clang-format off */
/* These are known wherever a message could start. */
static const struct format anywhere[] = {
	{ "warc", "a WARC file" UNPACK_WITH("warcat extract FILE"), PATTERNS("WARC/%d.%d%$"), 0 },
	{ "http", "a saved HTTP response behind other text; name the files singly",
	  PATTERNS("HTTP/%w 200 OK%$", "HTTP/%d 200%$"), 0 },
};

static const struct format at_start[] = {
	{ "rtf", "an RTF document; save it as plain text", PATTERNS("{\\rtf"), 0 },
	{ "json", NO_MAIL_IN_JSON, PATTERNS("{%_\"", "[%_{", "[%_\"%t\"%_,", "{%_}", "[%_]%$"), 0 },
	{ "pdf", "a PDF" SAVE_AS_TEXT, PATTERNS("PDF-%d"), 1 },
	{ "zip", "a zip archive or an office document" UNPACK_WITH("unzip FILE"), PATTERNS("PK\3\4"), 0 },
	{ "7z", "a 7z archive" UNPACK_WITH("7z x FILE"), PATTERNS("7z\xbc\xaf"), 0 },
	{ "rar", "a RAR archive" UNPACK_WITH("unrar x FILE"), PATTERNS("Rar!\x1a"), 0 },
	{ "tar", "a tar archive" UNPACK_WITH("tar -xf FILE"), PATTERNS("ustar"), TAR_MAGIC_OFFSET },
	{ "ar", "an ar archive" UNPACK_WITH("ar x FILE"), PATTERNS("!<arch>%$"), 0 },
	{ "cpio", "a cpio archive" UNPACK_WITH("cpio -id <FILE"), PATTERNS("07070100", "070707%d"), 0 },
	{ "picture", "a picture (PNG image)" SAVE_AS_TEXT, PATTERNS("\x89PNG"), 0 },
	{ "picture", "a picture (JPEG image)" SAVE_AS_TEXT, PATTERNS("\xff\xd8\xff"), 0 },
	{ "picture", "a picture (GIF image)" SAVE_AS_TEXT, PATTERNS("GIF8"), 0 },
	{ "picture", "a picture (WebP image)" SAVE_AS_TEXT, PATTERNS("WEBPVP8"), 8 },
	{ "pst", "an Outlook PST file; export it as an mbox", PATTERNS("!BDN"), 0 },
	{ "office", "an Outlook or Office file; export it as an mbox or text",
	  PATTERNS("\xd0\xcf\x11\xe0"), 0 },
	{ "mmdf", "an MMDF mailbox; turn it into an mbox with a mail program, such as Mutt",
	  PATTERNS("\1\1\1\1%$"), 0 },
	{ "babyl", "a Babyl file of Emacs; turn it into an mbox with 'M-x unrmail'",
	  PATTERNS("BABYL OPTIONS:"), 0 },
};

/* These are what their readers have found no message in. */
static const struct format markups[] = {
	{ .name = "html", .what = "HTML source with no archived message in it; man mxsplit lists what is read" },
	{ .name = "xml", .what = "XML or HTML source with no archived message in it; fetch the mbox instead" },
	{ .name = "json", .what = NO_MAIL_IN_JSON },
	{ .name = "text", .what = "prose or other plain text, not like mail or an archive page; man mxsplit lists what is read" },
};
/* clang-format on */

static const struct format binary = { .name = "binary",
				      .what = "binary data; man mxsplit lists what is read" };

static const struct format *find_format(const struct format *formats, size_t count,
					struct slice text)
{
	for (size_t i = 0; i < count; i++)
		if (formats[i].offset < slice_first_line(text).n &&
		    pattern_match_any(formats[i].starts, slice_from(text, formats[i].offset), NULL))
			return &formats[i];
	return NULL;
}

/* A stray NUL does not make text binary. */
static bool is_mostly_controls(struct slice line)
{
	size_t controls = 0;

	for (size_t i = 0; i < line.n; i++)
		controls += (unsigned char)line.p[i] < ' ' && line.p[i] != '\t';
	return controls > 2 + line.n / 16;
}

static bool may_open_anywhere(const struct line *line)
{
	return line->text.p[0] == 'W' || line->text.p[0] == 'H';
}

static const struct format *format_of(struct dump *dump)
{
	const struct line *line = dump_line(dump, 0), *below;
	const struct format *format = NULL;
	struct slice raw;

	if (may_open_anywhere(line) && dump_may_switch(dump))
		format = find_format(anywhere, COUNT(anywhere), lines_passage(&dump->lines, 0));
	if (format || dump->started)
		return format;
	below = dump_line(dump, 1);
	raw = slice_head(lines_raw(&dump->lines), line->size + below->gap + below->size);
	raw = slice_ltrim(slice_head(raw, SNIFF_SIZE));
	format = find_format(at_start, COUNT(at_start), raw);
	return !format && (line->binary || is_mostly_controls(slice_first_line(raw))) ? &binary
										      : format;
}

/* A mirror has such files of its own. What may be a packed mailbox is never passed over. */
static bool belongs_to_tree(const struct splitter *splitter, const char *name)
{
	if (pattern_match_any(PATTERNS("html", "xml", "picture"), slice_of(name), NULL))
		return splitter->tree != TREE_OUTSIDE;
	return splitter->tree == TREE_INSIDE &&
	       pattern_match_any(PATTERNS("text", "json", "binary", "pdf", "rtf"), slice_of(name),
				 NULL);
}

static void refuse(struct splitter *splitter, struct place place, const struct format *format)
{
	splitter_name(splitter, format->name);
	/* A server may have answered with a page of its own in a message's place. */
	if (!belongs_to_tree(splitter, format->name) ||
	    (splitter->tree == TREE_INSIDE && tree_is_message(slice_of(place.file))))
		msg_loss(place, "it looks like %s", format->what);
}

void refuse_markup(struct splitter *splitter, struct place place, const char *name)
{
	for (size_t i = 0; i < COUNT(markups); i++)
		if (strcmp(markups[i].name, name) == 0)
			refuse(splitter, place, &markups[i]);
}

bool refuse_read(struct dump *dump)
{
	const struct format *format = format_of(dump);
	const struct line *line = dump_line(dump, 0);
	bool binary_line = line->binary;

	if (format) {
		if (dump->started) {
			msg_loss((struct place){ dump->lines.in->name, line->number },
				 "the rest was not read, as it looks like %s", format->what);
			splitter_name(dump->splitter, format->name);
		} else if (!dump->reduced) {
			refuse(dump->splitter, (struct place){ dump->lines.in->name, 0 }, format);
		}
		dump->abandoned = true;
	} else if (binary_line) {
		dump_take_binary(dump);
	}
	return format || binary_line;
}
