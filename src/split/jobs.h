/* split/jobs.h: several processes that split files at once, with the result of one.
 *
 * Steps go in batches to the workers, round and round. A worker starts on its batch at once, but
 * holds its records until its turn comes: that is when all earlier batches are settled. It is then
 * told how many records came before, and writes to standard output itself. Its messages go back
 * among the steps, so that they are shown and counted in order. */
#ifndef MX_SPLIT_JOBS_H
#define MX_SPLIT_JOBS_H
#include "split/step.h"

enum { JOBS_MOST = 64 };

/* Set the first four, and zero the rest. It must not move once it is started. */
struct jobs {
	struct splitter *splitter;
	size_t count; /* from 1 to JOBS_MOST */
	void (*settle)(void *context, const struct step *step);
	void *context;
	struct job {
		pid_t pid;
		int orders, answers; /* pipes */
	} workers[JOBS_MOST];
	size_t started;
	bool alone;             /* this process does the work */
	uint64_t sent, settled; /* batches */
	struct parcel batch, answer;
	uint64_t files, weight; /* of the batch */
};

/* From here to jobs_finish, a loss that is reported becomes a step. */
void jobs_start(struct jobs *jobs);

/* Has the step worked on and settled, now or later. If a worker fails, the program ends. */
void jobs_add(struct jobs *jobs, struct step step);

/* Settles all steps, and ends the workers. */
void jobs_finish(struct jobs *jobs);

/* The life of a worker. */
_Noreturn void worker_run(struct splitter *splitter, int orders, int answers);

#endif
