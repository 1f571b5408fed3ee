/* report/url.h: where a web address within a text ends. */
#ifndef MX_REPORT_URL_H
#define MX_REPORT_URL_H
#include "base/slice.h"

/* The length of the http or https address that starts the text, less what ends a sentence or closes
 * a bracket around it; else 0. It holds no space, quotation mark, backtick or any of <>{}|\. */
size_t url_length(struct slice text);

#endif
