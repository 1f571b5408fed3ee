#include "mail/date.h"

/* Where a name has several meanings, that of RFC 5322 counts. */
static const struct {
	int minutes_east;
	struct slice names;
} zones[] = {
	{ 0, SLICE("GMT UTC UT Z UCT WET") },
	{ -600, SLICE("HST") },
	{ -540, SLICE("AKST") },
	{ -480, SLICE("PST AKDT Pacific") },
	{ -420, SLICE("MST PDT Mountain") },
	{ -360, SLICE("CST MDT") },
	{ -300, SLICE("EST CDT Eastern") },
	{ -240, SLICE("EDT AST") },
	{ -210, SLICE("NST") },
	{ -180, SLICE("ADT BRT ART") },
	{ -150, SLICE("NDT") },
	{ -120, SLICE("BRST") },
	{ 60, SLICE("CET MET MEZ BST WEST WAT") },
	{ 120, SLICE("CEST MEST MESZ METDST EET SAST CAT") },
	{ 180, SLICE("EEST MSK EAT IDT") },
	{ 240, SLICE("MSD") },
	{ 300, SLICE("PKT") },
	{ 420, SLICE("ICT WIB") },
	{ 480, SLICE("HKT SGT AWST PHT MYT") },
	{ 540, SLICE("JST KST") },
	{ 570, SLICE("ACST") },
	{ 600, SLICE("AEST") },
	{ 630, SLICE("ACDT") },
	{ 660, SLICE("AEDT") },
	{ 720, SLICE("NZST") },
	{ 780, SLICE("NZDT") },
};

bool zone_named(struct slice name, int *minutes_east)
{
	for (size_t i = 0; i < COUNT(zones); i++) {
		for (struct slice rest = zones[i].names; rest.n;) {
			if (slice_ieq(slice_take_word(&rest), name)) {
				*minutes_east = zones[i].minutes_east;
				return true;
			}
		}
	}
	return false;
}
