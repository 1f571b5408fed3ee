/* What tells a mirrored tree, and the files in it that are no messages. */
#include "base/fd.h"
#include "base/utf8.h"
#include "split/stream.h"
#include "split/web/saved.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* A generator shows within so many bytes of a page. */
enum { PROBE_SIZE = 128 << 10 };

/* MHonArc makes up a name of so many letters. */
enum { RANDOM_NAME_SIZE = 10 };

bool tree_may_be_page(struct slice name)
{
	static const struct slice parts[] = { SLICE(".htm"),    SLICE(".HTM"), SLICE(".php"),
					      SLICE(".action"), SLICE("%3"),   SLICE("<") };

	for (size_t i = 0; i < COUNT(parts); i++)
		if (slice_has(name, parts[i]))
			return true;
	return false;
}

bool tree_is_page(const char *path)
{
	static char bytes[PROBE_SIZE];
	struct stat status;
	struct slice start = { bytes, 0 };
	int fd = stat(path, &status) == 0 && S_ISREG(status.st_mode)
			 ? open(path, O_RDONLY | O_CLOEXEC)
			 : -1;
	ssize_t n;

	if (fd < 0)
		return false;
	n = fd_read(fd, bytes, sizeof(bytes));
	if (n < 0)
		msg_loss((struct place){ path, 0 }, "cannot see whether it is a page: %s",
			 strerror(errno));
	close(fd);
	start.n = n > 0 ? (size_t)n : 0;
	slice_eat(&start, S(UTF8_BOM));
	return saved_starts_markup(slice_ltrim(start)) &&
	       (generators_have_message(start) || generators_have_index(start));
}

static struct slice last_name(struct slice path)
{
	return slice_has(path, S("/")) ? slice_behind_last(path, S("/")) : path;
}

bool tree_is_message(struct slice path)
{
	return pattern_match_any(PATTERNS("%d.htm", "msg%d.htm"), last_name(path), NULL);
}

bool tree_is_index(struct slice path)
{
	return pattern_match_any(PATTERNS("index.", "maillist.", "mail%d.", "threads.", "thread.",
					  "thrd%d.", "date.", "subject.", "author.", "attachment.",
					  "info."),
				 last_name(path), NULL);
}

/* "bin00000.bin" or "gzAbC3dEf4Gh.gz" */
static bool is_mhonarc_attachment(struct slice name)
{
	struct slice stem = slice_take(&name, '.');

	return name.n && !slice_eq(name, S("mbox")) && slice_eat(&stem, name) && stem.n &&
	       (slice_run(stem, is_digit) == stem.n || stem.n == RANDOM_NAME_SIZE);
}

bool tree_is_accessory(struct slice name, enum tree tree)
{
	if (pattern_match_any(PATTERNS("attachments%$", "robots.txt%$", "hts-cache%$",
				       "hts-log.txt%$", "%t.css%$", "%t.css?", "%t.js%$", "%t.js?",
				       "%t.ico%$", "%t.svg%$", "%t.woff", "%t.ttf%$", "%t.eot%$"),
			      name, NULL))
		return tree != TREE_OUTSIDE;
	return tree == TREE_INSIDE &&
	       (is_mhonarc_attachment(name) ||
		pattern_match_any(PATTERNS("att-%d%$", "msg%d%$", "database%$", "pipermail.pck%$",
					   "%w-a.txt%$", "%w-a.bin%$"),
				  name, NULL));
}
