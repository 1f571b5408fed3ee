#include "base/json.h"
#include "report/export.h"
#include "report/import.h"
#include "report/markdown.h"

/* In characters. */
enum { LONGEST_BODY = 65536 };

#define GOES_ON "<sub>Continued</sub>\n\n"

struct parts {
	struct slice rest, fence;
	struct buf body;
};

static void add_body(struct buf *out, struct parts *parts, struct slice above)
{
	parts->body.n = 0;
	buf_add(&parts->body, above);
	markdown_take_part(&parts->body, &parts->rest, &parts->fence, LONGEST_BODY - above.n);
	json_string(out, "body", buf_slice(&parts->body));
}

void export_github(struct buf *out, const struct story *story)
{
	struct import import = import_story(story, NULL);
	struct parts parts = { .rest = import.posts->body, .body = { .arena = story->arena } };

	json_raw(out, NULL, "{");
	json_raw(out, "issue", "{");
	json_string(out, "title", import.title);
	add_body(out, &parts, S(""));
	import_add_date(out, "created_at", import.posts->created);
	import_add_date(out, "updated_at", import.posts->updated);
	json_bool(out, "closed", import.closed);
	import_add_date(out, "closed_at", import.closed_at);
	json_strings(out, "labels", import.labels.items, import.labels.count);
	buf_add_byte(out, '}');
	json_raw(out, "comments", "[");
	for (size_t i = 0; i < import.post_count; i++) {
		if (i)
			parts.rest = import.posts[i].body;
		for (bool first = i > 0; parts.rest.n; first = false) {
			json_raw(out, NULL, "{");
			import_add_date(out, "created_at", import.posts[i].created);
			add_body(out, &parts, first ? S("") : S(GOES_ON));
			buf_add_byte(out, '}');
		}
	}
	buf_add(out, S("]}\n"));
}
