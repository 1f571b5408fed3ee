/* The plain C versions of base/scan.h, under names of their own. A function that is missing here
 * is defined twice, so the test does not link until it covers them all. */
#ifndef MX_PORTABLE
#define MX_PORTABLE
#endif
#define scan_printable portable_printable
#define scan_tabs portable_tabs
#define scan_digits portable_digits
#define scan_ascii portable_ascii
#define scan_name portable_name
#define scan_unfolded_end portable_unfolded_end
#define scan_copy_escaped portable_copy_escaped
#define scan_line_of portable_line_of
#define scan_pair portable_pair
#define scan_count portable_count
#define scan_copy_plain portable_copy_plain
#define scan_copy_until portable_copy_until
#define scan_space portable_space
#include "base/scan.c"      /* NOLINT(bugprone-suspicious-include) */
#include "base/scan_long.c" /* NOLINT(bugprone-suspicious-include) */
