#include "report/url.h"
#include "base/utf8.h"

/* Letters of two bytes belong to an address, and so does the mark of a cut or a mask. Scripts that
 * use no spaces do not. */
size_t url_length(struct slice text)
{
	struct slice rest = text;
	size_t n, scheme, depth = 0;

	if (!slice_ieat(&rest, S("http://")) && !slice_ieat(&rest, S("https://")))
		return 0;
	for (n = scheme = text.n - rest.n; n < text.n;) {
		unsigned char c = (unsigned char)text.p[n];

		if (slice_starts(slice_from(text, n), S(ELLIPSIS)))
			n += sizeof(ELLIPSIS) - 1;
		else if (c <= ' ' || c == 0xc2 || c >= 0xe0 || strchr("<>\"`{}|\\", c) ||
			 ((c == ')' || c == ']') && !depth--))
			break;
		else
			n++;
		depth += c == '(' || c == '[';
	}
	while (strchr(".,;:!?'*", text.p[n - 1]))
		n--;
	return n > scheme ? n : 0;
}
