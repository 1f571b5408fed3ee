/* base/child.h: child processes that do not outlive their parent, and the pipes to them. */
#ifndef MX_BASE_CHILD_H
#define MX_BASE_CHILD_H
#include <stdbool.h>
#include <sys/types.h>

enum { READ_END, WRITE_END };

/* As pipe, but no program that is started inherits the ends. False sets errno. */
bool child_pipe(int ends[2]);

/* Closes an end unless it is -1, and makes it that. */
void child_close(int *end);

/* As fork. The child ends within a twentieth of a second of its parent, whatever it is waiting
 * for, and however that one was killed. It has SIGALRM for this. */
pid_t child_fork(void);

/* Ends such a child at once if its parent is gone. */
void child_check_parent(void);

/* The child's status as waitpid gives it; -1 if that fails or *child is 0, which it then is. */
int child_wait(pid_t *child, bool kill_first);

#endif
