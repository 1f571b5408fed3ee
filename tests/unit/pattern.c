/* pattern PATTERN TEXT: prints the holes of a match with a tab behind each, and then the rest.
 * No match is exit 1. */
#include "base/pattern.h"
#include <stdio.h>

int main(int argc, char **argv)
{
	struct match match = { 0 };

	if (argc != 3)
		return 2;
	if (!pattern_match(argv[1], slice_of(argv[2]), &match))
		return 1;
	for (size_t i = 0; i < PATTERN_HOLES && match.hole[i].n; i++)
		printf("%.*s\t", SLICE_ARG(match.hole[i]));
	printf("%.*s\n", SLICE_ARG(match.rest));
	return 0;
}
