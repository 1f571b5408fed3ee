/* split/step.h: a run as a series of steps. Any process may work on a step; the first process then
 * settles them, in the order of the operands. */
#ifndef MX_SPLIT_STEP_H
#define MX_SPLIT_STEP_H
#include "split/stream.h"

enum step_kind { STEP_FILE, STEP_FOLDER_END /* of an operand */, STEP_MESSAGE };

struct step {
	enum step_kind kind;
	struct slice text; /* the path or the message; a NUL follows it */
	struct msg_source source;
	/* Of a file. */
	enum folder_role role;
	enum tree tree;
	bool operand;               /* it was named, not found in a folder */
	bool records, pages, index; /* what split_step found in it */
};

/* Splits the step's file, if it has one. */
void split_step(struct splitter *splitter, struct step *step);

/* Steps on their way through a pipe, and how far the run is. A zeroed one is empty. */
struct parcel {
	struct parcel_head {
		size_t size;
		bool last; /* of the orders, or of the answers to one batch */
		uint64_t count;
		struct progress progress;
	} head;
	struct buf steps;
	size_t taken;
};

void parcel_add(struct parcel *parcel, const struct step *step);

/* False when none is left, and then the parcel is empty. The text lasts until it is added to. */
bool parcel_take(struct parcel *parcel, struct step *step);

/* Each is false if the other process is gone, or the pipe fails. Sending empties the parcel. */
bool parcel_send(struct parcel *parcel, int fd);
bool parcel_receive(struct parcel *parcel, int fd);

#endif
