/* What the headers tell. Links do not name the site, since most of a bug's mail has none. */
#include "base/text.h"
#include "tracker/debbugs/debbugs.h"

struct slice debbugs_header(struct notice *n, struct slice ending)
{
	for (struct slice rest = notice_column(n, COLUMN_HEADERS); rest.n;) {
		struct slice line = slice_take_line(&rest);
		struct slice name = slice_head(line, slice_find_byte(line, ':') + 1);

		if (slice_iends(name, ending))
			return slice_trim(slice_after(line, name));
	}
	return S("");
}

static bool is_name_byte(char c)
{
	return is_alnum(c) || c == '-' || c == '.' || c == '_' || c == '+';
}

/* Takes the next address off a field, and gives its host. */
static struct slice take_address(struct slice *field, struct slice *user)
{
	struct slice before = slice_take(field, '@');
	size_t start = before.n;

	while (start && is_name_byte(before.p[start - 1]))
		start--;
	*user = slice_from(before, start);
	return slice_head(*field, slice_run(*field, is_name_byte));
}

static bool is_trackers_host(struct slice host)
{
	return slice_istarts(host, S("bugs.")) || slice_istarts(host, S("debbugs."));
}

struct slice debbugs_addressed_site(struct notice *n, struct slice number)
{
	static const struct slice fields[] = { SLICE("Reply-To"), SLICE("To"), SLICE("Cc") };

	for (size_t i = 0; i < COUNT(fields); i++) {
		for (struct slice rest = notice_header(n, fields[i]), user; rest.n;) {
			struct slice host = take_address(&rest, &user);
			struct slice box = slice_take(&user, '-'); /* as in "12-done" */
			bool of_a_bug = box.n && slice_run(box, is_digit) == box.n;

			if (is_trackers_host(host) &&
			    (number.n ? slice_eq(box, number)
				      : of_a_bug || slice_eq(box, S("submit"))))
				return text_lower(n->arena, host);
		}
	}
	return S("");
}

struct slice debbugs_site(struct notice *n)
{
	bool marked = debbugs_header(n, S("-PR-Message:")).n;
	struct slice value, user, host;

	for (size_t cursor = 0; notice_next_header(n, S("X-Loop"), &cursor, &value);) {
		host = take_address(&value, &user);
		if (slice_eq(user, S("owner")) && host.n && (marked || is_trackers_host(host)))
			return text_lower(n->arena, host);
	}
	if (notice_header(n, S("X-GNU-PR-Message")).n)
		return S("debbugs.gnu.org");
	if (notice_header(n, S("X-Debian-PR-Message")).n)
		return S("bugs.debian.org");
	host = debbugs_addressed_site(n, S(""));
	if (!host.n && marked && slice_starts(value = notice_id(n), S("handler.")))
		host = take_address(&value, &user);
	return host.n ? host : S("debbugs");
}

bool debbugs_is_servers(const struct notice *n)
{
	return slice_starts(n->rec->column[COLUMN_ID], S("<handler.")) ||
	       slice_iends(n->name, S("Bug Tracking System"));
}
