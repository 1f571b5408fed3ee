/* Equal entries of one day in a dated result list. A value that went there, back and there again
 * gives two that nothing tells apart, so the second gets the flag `again`. But a page that is given
 * twice gives such entries too: there, the day's whole run starts over. Which of the two it is
 * shows only later, so entries are held back once the day's first has come again. */
#include "base/mem.h"
#include "split/dump.h"

/* A longer run is taken as several. */
enum { MOST_ENTRIES = 2048, MOST_HELD_SIZE = 4 << 20 };

struct day_entry {
	uint64_t hash;
	bool whole; /* only known where an equal one came before */
	struct message *held;
};

/* How many of the entries from `first` to `last` equal the last. */
static uint64_t count_equal(const struct day_entry *entries, size_t first, size_t last)
{
	uint64_t count = 1;

	for (size_t i = first; i < last; i++)
		count += entries[i].hash == entries[last].hash;
	return count;
}

/* For how many entries the run repeats itself with that period. */
static size_t count_repeating(const struct day_entry *entries, size_t count, size_t period)
{
	size_t end = period;

	while (end < count && entries[end].hash == entries[end - period].hash)
		end++;
	return end;
}

/* The number of entries after which a run starts over and repeats them all; else the most. Of
 * several such numbers, the one that holds longest counts. One entry starts over only if nothing
 * else is there. `end` is set to where the last repeat starts. */
static size_t find_period(const struct day_entry *entries, size_t count, size_t *end)
{
	size_t best = MOST_ENTRIES, reach = 0;

	*end = count;
	for (size_t period = 1; period <= count / 2 && reach < count; period++) {
		size_t repeating = count_repeating(entries, count, period);

		if (repeating >= 2 * period && repeating > reach &&
		    (period > 1 || repeating == count)) {
			best = period;
			reach = repeating;
			*end = (reach / period - 1) * period;
		}
	}
	return best;
}

static void write_entry(struct day *day, struct splitter *splitter, size_t first,
			struct message *message)
{
	size_t last = day->written++;
	uint64_t count = day->entries[last].whole ? count_equal(day->entries, first, last) : 1;

	message->flags.again = count > 1 ? count : 0;
	splitter_write(splitter, message, true);
}

void day_end(struct day *day, struct splitter *splitter)
{
	size_t end = 0,
	       period = day->written < day->count ? find_period(day->entries, day->count, &end) : 1;

	while (day->written < day->count) {
		size_t first = day->written - day->written % period;

		write_entry(day, splitter, first < end ? first : end,
			    day->entries[day->written].held);
	}
	if (day->held_size)
		arena_reset(&day->arena);
	day->count = day->written = day->held_size = 0;
}

static struct message *hold(struct day *day, const struct message *message)
{
	struct message *copy = arena_alloc(&day->arena, sizeof(*copy));

	*copy = *message;
	copy->name = arena_copy(&day->arena, message->name);
	copy->subject = arena_copy(&day->arena, message->subject);
	copy->body = arena_copy(&day->arena, message->body);
	day->held_size += sizeof(*copy) + message->name.n + message->subject.n + message->body.n;
	return copy;
}

void day_write(struct dump *dump, struct message *message)
{
	struct day *day = &dump->day;
	const struct slice parts[] = { message->name, message->subject,
				       slice_rtrim(message->body) };
	struct day_entry *entry;

	if (message->date.time != day->time || day->count == MOST_ENTRIES ||
	    day->held_size > MOST_HELD_SIZE)
		day_end(day, dump->splitter);
	day->time = message->date.time;
	day->entries = mem_grow(day->entries, &day->room, day->count + 1, sizeof(*entry));
	entry = &day->entries[day->count];
	entry->hash = repeats_hash(parts, COUNT(parts));
	entry->whole = count_equal(day->entries, 0, day->count) > 1 && dump_has_footer(dump);
	if (day->count++ && (day->held_size || entry->hash == day->entries[0].hash))
		entry->held = hold(day, message);
	else
		write_entry(day, dump->splitter, 0, message);
}

void day_free(struct day *day)
{
	free(day->entries);
	arena_free(&day->arena);
}
