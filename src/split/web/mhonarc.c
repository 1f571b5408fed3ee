/* MHonArc. The header is a list whose look is the site's, and comments repeat a part of it:
 *
 *	<!--X-Subject: Tides -->
 *	<!--X-Head-of-Message--><li><em>From</em>: Ada Quill</li><!--X-Head-of-Message-End-->
 *	<!--X-Body-of-Message--><pre>High at noon.</pre><!--X-Body-of-Message-End--> */
#include "base/utf8.h"
#include "html/html.h"
#include "mail/address.h"
#include "split/web/saved.h"

static struct slice comment(struct shown *shown, struct slice above, const char *opening)
{
	return shown_line(shown, marker_pick(above, PATTERNS(opening, "-->")));
}

/* A value may stand on the line below its name. */
static void add_listed(struct shown *shown, struct slice above)
{
	struct slice list = marker_pick(
		above, PATTERNS("<!--X-Head-of-Message-->", "<!--X-Head-of-Message-End-->"));

	for (struct slice rest = html_text(shown->arena, list, NULL); rest.n;) {
		struct slice value = slice_take_line(&rest),
			     name = slice_trim(slice_take(&value, ':'));

		if (!name.n || slice_has(name, S(" ")) || utf8_length(name) != name.n)
			continue;
		if (slice_blank(value) && !header_is_known(rest))
			value = slice_take_line(&rest);
		shown_add(shown, name, slice_trim(value));
	}
}

/* X-From-R13 has the address that the page may hide, so only the name is taken from it. */
static struct slice scrambled_name(struct shown *shown, struct slice above)
{
	struct slice from = comment(shown, above, "<!--X-From-R13:");
	char *plain = arena_alloc(shown->arena, from.n + 1);
	struct sender sender;

	for (size_t i = 0; i < from.n; i++) {
		char c = from.p[i];

		if (is_lower(c))
			c = (char)('a' + (c - 'a' + 13) % 26);
		else if (c >= '@' && c <= '[')
			c = (char)('@' + (c - '@' + 14) % 28);
		plain[i] = c;
	}
	sender = address_sender(&shown->page->splitter->decoder, (struct slice){ plain, from.n });
	return slice_has(sender.name, S("@")) ? S("") : sender.name;
}

static struct slice without_attachments(struct arena *arena, struct slice body)
{
	struct buf out = { .arena = arena };

	while (body.n) {
		buf_add(&out, marker_take(&body, "<p><strong>Attachment:", NULL));
		marker_take(&body, "</p>", NULL);
	}
	return buf_slice(&out);
}

/* MHonArc ends a link inside the reference that follows it: "&gt</a>;". */
static struct slice with_links_mended(struct arena *arena, struct slice body)
{
	struct buf out = { .arena = arena };

	for (bool found = true; found;) {
		struct slice text = marker_take(&body, "</a>;", &found);

		buf_add(&out, text);
		if (found)
			buf_add(&out, slice_ends(text, S("&gt")) || slice_ends(text, S("&quot")) ||
						      slice_ends(text, S("&nbsp"))
					      ? S(";</a>")
					      : S("</a>;"));
	}
	return buf_slice(&out);
}

/* Of two alternatives MHonArc shows the HTML, unless the site says otherwise. */
static bool shows_html(struct slice type, struct slice body)
{
	return slice_ieq(type, S("text/html")) ||
	       (slice_ieq(type, S("multipart/alternative")) && slice_at(body, 0) == '<' &&
		!pattern_match_any(PATTERNS("<pre", "<tt>", "<blockquote style"), body, NULL));
}

size_t mhonarc_read(struct saved *page, struct slice text, size_t mark)
{
	struct shown shown = shown_begin(page, text);
	struct slice above = slice_head(text, mark), rest = slice_from(text, mark), body;

	shown_add_id(&shown, S("Message-ID"), comment(&shown, above, "<!--X-Message-Id:"));
	add_listed(&shown, above);
	shown_add(&shown, S("Subject"), comment(&shown, above, "<!--X-Subject:"));
	shown_add(&shown, S("From"), comment(&shown, above, "<!--X-From:"));
	shown_add(&shown, S("From"), scrambled_name(&shown, above));
	/* It is the time of receipt. */
	shown_add(&shown, S("Date"), comment(&shown, above, "<!--X-Date:"));
	marker_take(&rest, "-->", NULL);
	body = slice_trim(marker_take(&rest, "<!--X-Body-of-Message-End-->", &shown.closed));
	body = with_links_mended(shown.arena, without_attachments(shown.arena, body));
	shown.message.flags.html = shows_html(comment(&shown, above, "<!--X-Content-Type:"), body);
	shown.message.body =
		shown.message.flags.html ? body : html_message(shown.arena, body, false, NULL);
	shown_write(&shown);
	return text.n - rest.n;
}
