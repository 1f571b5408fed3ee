/* The operands as steps, and what can be told only of a whole folder or a whole run. */
#include "split/jobs.h"
#include "split/split.h"
#include <sys/stat.h>

struct account {
	bool pages;                        /* some file had a message's page */
	struct buf index;                  /* the first operand that was an index */
	bool folder_index, folder_records; /* of the operand that is being walked */
};

static void settle(void *context, const struct step *step)
{
	struct account *account = context;

	if (step->kind == STEP_MESSAGE) {
		msg_deliver(step->source, step->text.p);
	} else if (step->kind == STEP_FOLDER_END) {
		if (account->folder_index && !account->folder_records)
			msg_loss(
				(struct place){ step->text.p, 0 },
				"it holds indexes of an archive, and no message; fetch the pages that they link to");
		account->folder_index = account->folder_records = false;
	} else if (!step->operand) {
		account->folder_records |= step->records;
		account->folder_index |= step->index;
	} else if (step->index && !account->index.n) {
		buf_add(&account->index, step->text);
	}
	account->pages |= step->pages;
}

static void add_file(void *context, const char *path, enum folder_role role, enum tree tree)
{
	jobs_add(context, (struct step){ STEP_FILE, slice_of(path), .role = role, .tree = tree });
}

static void add_operand(struct jobs *jobs, const char *path)
{
	struct stat status;

	if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
		jobs_add(jobs, (struct step){ STEP_FILE, slice_of(path), .operand = true });
		return;
	}
	folder_walk(path, add_file, jobs);
	jobs_add(jobs, (struct step){ STEP_FOLDER_END, .text = slice_of(path) });
}

void split_operands(struct splitter *splitter, const char *const *paths, size_t count,
		    size_t most_jobs)
{
	struct account account = { 0 };
	struct jobs jobs = { splitter, most_jobs < JOBS_MOST ? most_jobs : JOBS_MOST, settle,
			     .context = &account };

	progress_start(&splitter->progress, paths, count);
	jobs_start(&jobs);
	for (size_t i = 0; i < count; i++)
		add_operand(&jobs, paths[i]);
	jobs_finish(&jobs);
	if (account.index.n && !account.pages)
		msg_loss(
			(struct place){ buf_string(&account.index), 0 },
			"it looks like the HTML source of an index, which has no message; fetch the pages that it links to");
	buf_free(&account.index);
}
