#include "split/split.h"
#include "base/fd.h"
#include "mail/header.h"
#include "split/containers.h"
#include "split/step.h"
#include <unistd.h>

/* A compressed file can be made to hold itself. */
enum { MOST_PACKINGS = 8 };

enum { START_SIZE = 1024 };

void split_input(struct splitter *splitter, struct input *in)
{
	struct recoder recoder;

	recode_open(&recoder, in, splitter);
	containers_read(splitter, &recoder.text);
	recode_close(&recoder);
}

static void split_packed(struct splitter *splitter, struct input *in, int depth)
{
	struct unpacker unpacker;
	const char *program;

	if (!http_pass(splitter, in))
		return;
	program = unpack_program(input_peek(in, UNPACK_MAGIC_SIZE));
	if (!program) {
		split_input(splitter, in);
	} else if (depth == MOST_PACKINGS) {
		splitter_name(splitter, program);
		msg_loss((struct place){ in->name, 0 },
			 "it is compressed more than %d times over; unpack it first",
			 MOST_PACKINGS);
	} else if (unpack_open(&unpacker, program, in)) {
		split_packed(splitter, &unpacker.plain, depth + 1);
		/* The feeder has used the outer stream up; reading its end reports how it ended. */
		if (depth && unpacker.plain.ended && !unpacker.plain.failed)
			input_more(in);
		unpack_close(&unpacker);
	} else {
		splitter_name(splitter, program);
	}
}

/* Beside the folders of a Maildir lie its server's indexes, but a user may have put mail there. */
static bool starts_mail(struct input *in)
{
	struct slice start = slice_head(input_peek(in, START_SIZE), START_SIZE);

	return unpack_is_certain(start) || mbox_is_separator(slice_first_line(start)) ||
	       header_is_known(start);
}

static void split_file(struct splitter *splitter, const char *path, enum folder_role role)
{
	struct input in;

	if (!input_open(&in, path)) {
		splitter_name(splitter, "unreadable");
		return;
	}
	/* As in `mxsplit . >records`. Reading that file would never end. */
	if (fd_is_file(STDOUT_FILENO, path)) {
		splitter_name(splitter, "output");
		msg_loss((struct place){ path, 0 },
			 "it is also the output, and was not read; write to another place");
	} else if (role == FOLDER_BESIDE_MAILDIR && !starts_mail(&in)) {
		splitter_name(splitter, "skipped");
	} else if (splitter->tree == TREE_INSIDE && tree_is_message(slice_of(path)) &&
		   !input_peek(&in, 1).n) {
		msg_loss((struct place){ path, 0 }, "a message's page is empty; fetch it again");
	} else {
		splitter->in_maildir = role == FOLDER_IN_MAILDIR;
		progress_open(&splitter->progress, in.fd);
		split_packed(splitter, &in, 0);
		progress_close(&splitter->progress);
	}
	input_close(&in);
}

void split_step(struct splitter *splitter, struct step *step)
{
	enum folder_role role = step->role;

	if (step->kind != STEP_FILE)
		return;
	splitter->tree = step->tree;
	splitter->records = splitter->pages = 0;
	splitter->index = false;
	if (role == FOLDER_ACCESSORY)
		splitter_name(splitter, "accessory");
	else if (role == FOLDER_SKIPPED || role == FOLDER_UNREADABLE)
		splitter_name(splitter, role == FOLDER_SKIPPED ? "skipped" : "unreadable");
	else
		split_file(splitter, step->text.p, role);
	splitter_end_file(splitter, step->text.p);
	step->records = splitter->records;
	step->pages = splitter->pages;
	step->index = splitter->index;
}
