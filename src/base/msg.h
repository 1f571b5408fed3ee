/* base/msg.h: messages on standard error, and the exit status that follows from them.
 * Formats are literals; control characters in their arguments, those that turn the direction of
 * writing too, never reach the terminal. */
#ifndef MX_BASE_MSG_H
#define MX_BASE_MSG_H
#include <stdint.h>

#ifdef __GNUC__
#define MSG_FORMAT(n) __attribute__((format(printf, n, (n) + 1)))
#else
#define MSG_FORMAT(n)
#endif

enum { EXIT_PARTIAL = 1, EXIT_TROUBLE = 2 };

/* A place in the input. Line 0 means the file as a whole. */
struct place {
	const char *file;
	uint64_t line;
};

/* Names the program. The string must last. */
void msg_init(const char *program);

/* Reports input that was left out or unreadable, and makes the exit status 1.
 * Messages with one format are one kind: a kind is shown once per file, for a few files,
 * and otherwise counted for msg_finish. */
void msg_loss(struct place place, const char *format, ...) MSG_FORMAT(2);

/* Tells the user something and leaves the exit status alone. */
void msg_note(const char *format, ...) MSG_FORMAT(1);

/* Each reports wrong usage or a failure, and exits with status 2. */
_Noreturn void msg_die(const char *format, ...) MSG_FORMAT(1);
_Noreturn void msg_die_at(struct place place, const char *format, ...) MSG_FORMAT(2);

/* Shows a line of progress, which the next one, a message or msg_finish wipes.
 * Only for a terminal. */
void msg_progress(const char *format, ...) MSG_FORMAT(1);

/* What msg_deliver needs to know of a message beside its text. It holds in a forked process too. */
struct msg_source {
	const char *format; /* NULL for a line of progress */
	uint64_t file;      /* a hash of the name */
};

typedef void msg_relay(void *context, struct msg_source source, const char *text);

/* Hands losses and lines of progress to the relay, which has them delivered later or elsewhere.
 * NULL ends that. */
void msg_divert(msg_relay *relay, void *context);
void msg_deliver(struct msg_source source, const char *text);

/* Reports the repeats that were only counted, and gives the exit status: 0 or 1. */
int msg_finish(void);

#endif
