/* Both ends are copies of one process, so structures travel as they are. */
#include "base/fd.h"
#include "split/step.h"

void parcel_add(struct parcel *parcel, const struct step *step)
{
	buf_add(&parcel->steps, (struct slice){ (const char *)step, sizeof(*step) });
	buf_add(&parcel->steps, step->text);
	buf_add_byte(&parcel->steps, '\0');
}

bool parcel_take(struct parcel *parcel, struct step *step)
{
	if (parcel->taken == parcel->steps.n) {
		parcel->taken = parcel->steps.n = 0;
		return false;
	}
	memcpy(step, parcel->steps.p + parcel->taken, sizeof(*step));
	step->text.p = parcel->steps.p + parcel->taken + sizeof(*step);
	parcel->taken += sizeof(*step) + step->text.n + 1;
	return true;
}

bool parcel_send(struct parcel *parcel, int fd)
{
	struct slice steps = buf_slice(&parcel->steps);

	parcel->head.size = steps.n;
	parcel->steps.n = 0;
	return fd_write(fd, (struct slice){ (const char *)&parcel->head, sizeof(parcel->head) }) &&
	       fd_write(fd, steps);
}

static bool read_all(int fd, char *to, size_t n)
{
	for (ssize_t got; n; to += got, n -= (size_t)got)
		if ((got = fd_read(fd, to, n)) <= 0)
			return false;
	return true;
}

bool parcel_receive(struct parcel *parcel, int fd)
{
	size_t size;

	if (!read_all(fd, (char *)&parcel->head, sizeof(parcel->head)))
		return false;
	size = parcel->head.size;
	if (size && !read_all(fd, buf_reserve(&parcel->steps, size), size))
		return false;
	parcel->steps.n += size;
	return true;
}
