/* Linked into a copy of each program with --wrap, this makes one call of the C library go wrong.
 *
 * MX_FAULT is "ACTION KIND N", and strikes the Nth call of that kind:
 *   fail  the call fails, and later ones work again
 *   kill  the process is killed before the call
 *   tear  the process is killed when half of the write is done
 * KIND is that of a wrapper below, or "any". A forked child counts its own calls, as "child-KIND".
 * What was struck is added to the file MX_FAULT_LOG, as in "write unnamed-600".
 * If MX_FAULT_NO_TMPFILE is set, O_TMPFILE is refused, as it is on some file systems. */
#define _GNU_SOURCE /* NOLINT */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <regex.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NO_FD = -1 };

static struct {
	char action[8], kind[24];
	unsigned long calls_left; /* 0 while nothing is to be struck */
	pid_t parent;
} fault;

static void disarm(void)
{
	fault.calls_left = 0;
}

static bool is_due(const char *kind)
{
	char name[sizeof(fault.kind)];

	if (!fault.calls_left)
		return false;
	if (getpid() != fault.parent)
		snprintf(name, sizeof(name), "child-%s", kind);
	else
		snprintf(name, sizeof(name), "%s", strcmp(fault.kind, "any") == 0 ? "any" : kind);
	return strcmp(name, fault.kind) == 0 && --fault.calls_left == 0;
}

static void log_call(const char *kind, int fd)
{
	const char *name = getenv("MX_FAULT_LOG");
	FILE *log = name ? fopen(name, "a") : NULL;
	struct stat file;

	if (!log)
		abort();
	if (fd == NO_FD || fstat(fd, &file) != 0)
		fprintf(log, "%s\n", kind);
	else if (S_ISDIR(file.st_mode))
		fprintf(log, "%s folder\n", kind);
	else if (fd == STDOUT_FILENO)
		fprintf(log, "%s output\n", kind);
	else if (!S_ISREG(file.st_mode))
		fprintf(log, "%s pipe\n", kind);
	else if (file.st_nlink)
		fprintf(log, "%s file\n", kind);
	else
		fprintf(log, "%s unnamed-%o\n", kind, (unsigned)file.st_mode & 0777);
	fclose(log);
}

/* Whether this call is to fail, and then errno is set. It may not return at all. */
static bool strikes(const char *kind, int fd, int error)
{
	if (!is_due(kind))
		return false;
	log_call(kind, fd);
	if (strcmp(fault.action, "kill") == 0)
		raise(SIGKILL);
	errno = error;
	return true;
}

/* Only the closing of what was written to last can lose data. */
static bool is_output(int fd)
{
	struct stat file;

	return fd == STDOUT_FILENO ||
	       (fstat(fd, &file) == 0 && S_ISREG(file.st_mode) && file.st_nlink &&
		(fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY);
}

static bool is_refused(int flags)
{
#ifdef O_TMPFILE
	if ((flags & O_TMPFILE) == O_TMPFILE && getenv("MX_FAULT_NO_TMPFILE")) {
		errno = EOPNOTSUPP;
		return true;
	}
#endif
	(void)flags;
	return false;
}

/* The linker chooses the names from here on. tests/fault.mk wraps each that is defined. */
/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp,
 * bugprone-macro-parentheses, performance-no-int-to-ptr) */
/* clang-format off */
#define WRAPPER(type, name, parameters) \
	type __real_##name parameters; \
	type __wrap_##name parameters; \
	type __wrap_##name parameters

#define FAILING(type, name, parameters, arguments, condition, failure) \
	WRAPPER(type, name, parameters) { return (condition) ? (failure) : __real_##name arguments; }

#define NO_MEMORY strikes("alloc", NO_FD, ENOMEM)

FAILING(void *, malloc, (size_t size), (size), NO_MEMORY, NULL)
FAILING(void *, calloc, (size_t count, size_t size), (count, size), NO_MEMORY, NULL)
FAILING(void *, realloc, (void *p, size_t size), (p, size), NO_MEMORY, NULL)
FAILING(iconv_t, iconv_open, (const char *to, const char *from), (to, from), NO_MEMORY, (iconv_t)-1)
FAILING(int, regcomp, (regex_t *r, const char *text, int flags), (r, text, flags),
	NO_MEMORY, REG_ESPACE)
FAILING(int, regexec, (const regex_t *r, const char *text, size_t n, regmatch_t *m, int flags),
	(r, text, n, m, flags), NO_MEMORY, REG_ESPACE)
FAILING(ssize_t, read, (int fd, void *to, size_t n), (fd, to, n), strikes("read", fd, EIO), -1)
FAILING(int, fsync, (int fd), (fd), strikes("sync", fd, EIO), -1)
FAILING(int, close, (int fd), (fd), is_output(fd) && strikes("close", fd, EIO), -1)
FAILING(int, pipe, (int ends[2]), (ends), strikes("spawn", NO_FD, EMFILE), -1)
FAILING(pid_t, fork, (void), (), strikes("spawn", NO_FD, EAGAIN), -1)

/* With large files, glibc's headers turn these names into others. */
#define LARGE_FILE_WRAPPERS(suffix) \
	FAILING(ssize_t, pread##suffix, (int fd, void *to, size_t n, off_t at), (fd, to, n, at), \
		strikes("pread", fd, EIO), -1) \
	FAILING(int, ftruncate##suffix, (int fd, off_t size), (fd, size), \
		strikes("truncate", fd, EIO), -1) \
	FAILING(struct dirent *, readdir##suffix, (DIR *folder), (folder), \
		strikes("readdir", NO_FD, EIO), NULL) \
	WRAPPER(int, open##suffix, (const char *name, int flags, ...)) \
	{ \
		va_list rest; \
		int mode; \
		va_start(rest, flags); \
		mode = (flags & O_ACCMODE) == O_RDONLY ? 0 : va_arg(rest, int); \
		va_end(rest); \
		return is_refused(flags) ? -1 : __real_open##suffix(name, flags, mode); \
	}

#ifdef __GLIBC__
LARGE_FILE_WRAPPERS(64)
/* _FORTIFY_SOURCE calls these where it knows the size of the buffer. */
FAILING(ssize_t, __read_chk, (int fd, void *to, size_t n, size_t room), (fd, to, n, room),
	strikes("read", fd, EIO), -1)
FAILING(ssize_t, __pread64_chk, (int fd, void *to, size_t n, off_t at, size_t room),
	(fd, to, n, at, room), strikes("pread", fd, EIO), -1)
#else
LARGE_FILE_WRAPPERS()
#endif

WRAPPER(ssize_t, write, (int fd, const void *from, size_t n))
{
	if (!strikes("write", fd, ENOSPC))
		return __real_write(fd, from, n);
	if (strcmp(fault.action, "tear") == 0 && __real_write(fd, from, n / 2) >= 0)
		raise(SIGKILL);
	return -1;
}

/* In a static program the calls within the C library are wrapped too. Those of this one are its
 * own affair. */
WRAPPER(int, posix_spawnp, (pid_t *pid, const char *name, const posix_spawn_file_actions_t *actions,
	const posix_spawnattr_t *attributes, char *const *argv, char *const *envp))
{
	unsigned long calls_left;
	int error;

	if (strikes("spawn", NO_FD, EAGAIN))
		return EAGAIN;
	calls_left = fault.calls_left;
	disarm();
	error = __real_posix_spawnp(pid, name, actions, attributes, argv, envp);
	fault.calls_left = calls_left;
	return error;
}

/* Nothing is struck before main or after exit, where sanitizers and gcov do their work. */
WRAPPER(int, main, (int argc, char **argv))
{
	const char *plan = getenv("MX_FAULT");
	int length = 0;

	if (plan && sscanf(plan, "%7s %23s %n", fault.action, fault.kind, &length) == 2)
		fault.calls_left = strtoul(plan + length, NULL, 10);
	fault.parent = getpid();
	atexit(disarm);
	return __real_main(argc, argv);
}
/* clang-format on */
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, bugprone-macro-parentheses,
 * performance-no-int-to-ptr) */
