#include "base/child.h"
#include "base/fd.h"
#include "base/output.h"
#include "split/jobs.h"
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* With so much output held, a worker waits for its turn. */
enum { MOST_HELD = 32 << 20 };

struct worker {
	struct splitter *splitter;
	int orders, answers;
	struct parcel batch, answer;
};

/* The first process tells of that, if it still lives. */
static _Noreturn void lose_contact(void)
{
	_exit(EXIT_FAILURE);
}

static void await_turn(struct worker *worker)
{
	struct parcel turn = { 0 };

	if (!worker->splitter->holding)
		return;
	if (!parcel_receive(&turn, worker->orders))
		lose_contact();
	splitter_release(worker->splitter, turn.head.count);
	progress_resume(&worker->splitter->progress, &turn.head.progress);
}

static bool may_write(void *context)
{
	struct worker *worker = context;

	if (output_buf()->n >= MOST_HELD || fd_ready(worker->orders))
		await_turn(worker);
	child_check_parent();
	return !worker->splitter->holding;
}

static void answer(struct worker *worker, bool last)
{
	const struct splitter *splitter = worker->splitter;

	worker->answer.head = (struct parcel_head){ 0, last, splitter->count, splitter->progress };
	if (!parcel_send(&worker->answer, worker->answers))
		lose_contact();
}

static void relay(void *context, struct msg_source source, const char *text)
{
	struct worker *worker = context;

	parcel_add(&worker->answer,
		   &(struct step){ STEP_MESSAGE, slice_of(text), .source = source });
	answer(worker, false);
}

/* It may be named twice, and its records must come out while it waits for more. */
static bool is_stream(const struct step *step)
{
	struct stat status;

	return step->kind == STEP_FILE && step->operand &&
	       (slice_eq(step->text, S("-")) ||
		(stat(step->text.p, &status) == 0 && !S_ISREG(status.st_mode)));
}

static void work(struct worker *worker)
{
	struct splitter *splitter = worker->splitter;

	splitter_hold(splitter);
	for (struct step step; parcel_take(&worker->batch, &step);) {
		if (is_stream(&step))
			await_turn(worker);
		split_step(splitter, &step);
		parcel_add(&worker->answer, &step);
	}
	await_turn(worker);
	output_flush();
	progress_add(&splitter->progress, 0, splitter->count);
	answer(worker, true);
}

void worker_run(struct splitter *splitter, int orders, int answers)
{
	struct worker worker = { splitter, orders, .answers = answers };

	msg_divert(relay, &worker);
	output_gate(may_write, &worker);
	while (parcel_receive(&worker.batch, orders)) {
		if (worker.batch.head.last)
			exit(EXIT_SUCCESS);
		work(&worker);
	}
	lose_contact();
}
