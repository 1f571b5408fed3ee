#include "split/jobs.h"
#include "base/child.h"
#include "base/output.h"
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A batch is full at so many stored bytes, and opening a file counts as some. */
enum { BATCH_WEIGHT = 512 << 10, FILE_WEIGHT = 4 << 10 };

static void relay(void *context, struct msg_source source, const char *text)
{
	jobs_add(context, (struct step){ STEP_MESSAGE, slice_of(text), .source = source });
}

/* Under a tight limit, workers would use up what one process needs to read every file. */
static bool has_room(void)
{
	static const struct {
		int resource;
		rlim_t least;
	} needs[] = {
		{ RLIMIT_NOFILE, 64 },
		{ RLIMIT_AS, 1 << 30 },
		{ RLIMIT_DATA, 1 << 30 },
#ifdef RLIMIT_NPROC
		{ RLIMIT_NPROC, 256 },
#endif
	};
	struct rlimit limit;

	for (size_t i = 0; i < COUNT(needs); i++)
		if (getrlimit(needs[i].resource, &limit) == 0 && limit.rlim_cur < needs[i].least)
			return false;
	return true;
}

void jobs_start(struct jobs *jobs)
{
	jobs->alone = jobs->count == 1 || !has_room();
	if (!jobs->alone)
		msg_divert(relay, jobs);
}

static void work_here(struct jobs *jobs, struct step *step)
{
	split_step(jobs->splitter, step);
	jobs->settle(jobs->context, step);
}

/* Does the batch, and all that follows, in this process. */
static void go_on_alone(struct jobs *jobs)
{
	jobs->alone = true;
	msg_divert(NULL, NULL);
	for (struct step step; parcel_take(&jobs->batch, &step);)
		work_here(jobs, &step);
}

static void close_pipes(const struct jobs *jobs)
{
	for (size_t i = 0; i < jobs->started; i++) {
		close(jobs->workers[i].orders);
		close(jobs->workers[i].answers);
	}
}

/* Ends the program as the worker ended. One that exits by itself has said why. */
static _Noreturn void end_as(struct jobs *jobs, int status)
{
	for (size_t i = 0; i < jobs->started; i++)
		child_wait(&jobs->workers[i].pid, true);
	if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_TROUBLE)
		exit(EXIT_TROUBLE);
	if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE)
		output_abandon();
	msg_die("a job ended early (%s), and the records are not complete; try -j 1",
		WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "its pipe failed");
}

static _Noreturn void fail(struct jobs *jobs, struct job *worker)
{
	end_as(jobs, child_wait(&worker->pid, true));
}

/* A worker that is gone must not end this process without a word. */
static void order(struct jobs *jobs, struct job *worker, struct parcel *parcel)
{
	void (*before)(int) = signal(SIGPIPE, SIG_IGN);
	bool sent = parcel_send(parcel, worker->orders);

	signal(SIGPIPE, before);
	if (!sent)
		fail(jobs, worker);
}

/* Gives the earliest batch its turn, and waits for its end. */
static void settle_batch(struct jobs *jobs)
{
	struct job *worker = &jobs->workers[jobs->settled++ % jobs->count];
	struct parcel *answer = &jobs->answer;

	order(jobs, worker, answer);
	msg_divert(NULL, NULL);
	do {
		if (!parcel_receive(answer, worker->answers))
			fail(jobs, worker);
		for (struct step step; parcel_take(answer, &step);)
			jobs->settle(jobs->context, &step);
	} while (!answer->head.last);
	msg_divert(relay, jobs);
}

static bool start_worker(struct jobs *jobs)
{
	int orders[2] = { -1, -1 }, answers[2] = { -1, -1 };
	pid_t pid = child_pipe(orders) && child_pipe(answers) ? child_fork() : -1;

	if (pid >= 0)
		jobs->workers[jobs->started++] =
			(struct job){ pid, orders[WRITE_END], answers[READ_END] };
	if (pid == 0) {
		close_pipes(jobs);
		worker_run(jobs->splitter, orders[READ_END], answers[WRITE_END]);
	}
	child_close(&orders[READ_END]);
	child_close(&answers[WRITE_END]);
	if (pid < 0) {
		child_close(&orders[WRITE_END]);
		child_close(&answers[READ_END]);
	}
	return pid > 0;
}

/* Where the system allows no more workers, those that there are do the work. */
static void send_batch(struct jobs *jobs)
{
	if (!jobs->sent)
		jobs->answer.head.progress = jobs->splitter->progress;
	if (jobs->started < jobs->count && !start_worker(jobs))
		jobs->count = jobs->started;
	if (!jobs->count) {
		go_on_alone(jobs);
		return;
	}
	if (jobs->sent - jobs->settled == jobs->count)
		settle_batch(jobs);
	order(jobs, &jobs->workers[jobs->sent++ % jobs->count], &jobs->batch);
	jobs->files = jobs->weight = 0;
}

/* Batches start with one file and grow, so that a few files are shared out too. */
static bool is_full(const struct jobs *jobs, const struct step *next)
{
	return jobs->weight >= BATCH_WEIGHT ||
	       (next->kind == STEP_FILE && jobs->files > jobs->sent / jobs->count);
}

void jobs_add(struct jobs *jobs, struct step step)
{
	struct stat status;

	if (!jobs->alone && step.kind != STEP_FOLDER_END && is_full(jobs, &step))
		send_batch(jobs);
	if (jobs->alone) {
		work_here(jobs, &step);
		return;
	}
	parcel_add(&jobs->batch, &step);
	jobs->files += step.kind == STEP_FILE;
	jobs->weight += FILE_WEIGHT;
	if (step.kind == STEP_FILE && stat(step.text.p, &status) == 0)
		jobs->weight += (uint64_t)status.st_size;
}

void jobs_finish(struct jobs *jobs)
{
	if (jobs->started)
		send_batch(jobs);
	while (jobs->settled < jobs->sent)
		settle_batch(jobs);
	go_on_alone(jobs);
	jobs->batch.head.last = true;
	for (struct job *worker = jobs->workers; worker < jobs->workers + jobs->started; worker++) {
		int status;

		order(jobs, worker, &jobs->batch);
		if ((status = child_wait(&worker->pid, false)) != 0)
			end_as(jobs, status);
	}
	close_pipes(jobs);
	buf_free(&jobs->batch.steps);
	buf_free(&jobs->answer.steps);
}
