/* The plain thread page of lists.apache.org. Only its first message has a date:
 *
 *	Posted to dev@example.org by Ada Quill <ad...@example.org> on 2020/03/03 10:00:00 UTC
 *	SUBJECT
 *	BODY
 *	SUBJECT
 *	Posted by Bo Reed <bo...@example.org>.
 *	BODY */
#include "mail/address.h"
#include "mail/date.h"
#include "split/containers.h"

static void write_message(struct dump *dump, struct message *message)
{
	const struct slice parts[] = { message->name, message->address, message->subject,
				       slice_rtrim(message->body) };

	if (!dump->thread.ending || dump->thread.repeats.seen.count)
		message->flags.again =
			repeats_again(&dump->thread.repeats, repeats_hash(parts, COUNT(parts)));
	message->list = buf_slice(&dump->thread.list);
	message->sorts_at = dump->thread.date;
	splitter_write(dump->splitter, message, false);
}

static struct message *begin(struct dump *dump, bool new_page)
{
	struct message *message;

	dump->thread.ending = new_page;
	message = dump_begin(dump, PAGE_THREAD);
	dump->thread.ending = false;
	dump->draft.write = write_message;
	if (new_page) {
		dump->thread.list.n = 0;
		dump->thread.date = (struct date){ 0 };
		repeats_free(&dump->thread.repeats);
	}
	return message;
}

/* The sender in "Posted by SENDER.". Prose can say that too, so it must have an address. */
static struct slice reply_sender(struct slice line)
{
	struct match match;

	if (!sign_match(SIGN_THREAD_REPLY, line, &match) || !slice_chop(&match.rest, S(".")))
		return S("");
	return address_is_sender(match.rest) ? match.rest : S("");
}

static void read_first(struct dump *dump, const struct match *posted)
{
	struct message *message = begin(dump, true);
	struct slice line = dump_line(dump, 0)->text, subject;

	buf_add(&dump->thread.list, posted->hole[0]);
	dump_set_sender(dump, posted->hole[1]);
	message->date = mail_date(slice_from(line, slice_before(line, posted->hole[2]).n));
	dump->thread.date = message->date;
	lines_drop(&dump->lines, 1);
	subject = dump_line(dump, 0)->text;
	if (subject.n && !sign_match(SIGN_THREAD_BANNER, subject, NULL) &&
	    !reply_sender(dump_line(dump, 1)->text).n) {
		message->subject = dump_keep(dump, subject);
		lines_drop(&dump->lines, 1);
	}
}

/* The subject is missing where the page was cut below it. */
static void read_reply(struct dump *dump, size_t sender_line)
{
	struct message *message = begin(dump, dump->draft.page != PAGE_THREAD);

	if (sender_line)
		message->subject = dump_keep(dump, dump_line(dump, 0)->text);
	dump_set_sender(dump, reply_sender(dump_line(dump, sender_line)->text));
	lines_drop(&dump->lines, sender_line + 1);
}

bool thread_read(struct dump *dump)
{
	struct slice line = dump_line(dump, 0)->text;
	struct match match;

	if (sign_match(SIGN_THREAD_BANNER, line, NULL))
		dump_take_banner(dump);
	else if (sign_match(SIGN_THREAD_FIRST, line, &match))
		read_first(dump, &match);
	else if (reply_sender(line).n)
		read_reply(dump, 0);
	else if (reply_sender(dump_line(dump, 1)->text).n)
		read_reply(dump, 1);
	else
		return false;
	return true;
}
