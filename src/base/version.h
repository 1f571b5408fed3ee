/* base/version.h: the release number. The Makefile reads it from here. */
#ifndef MX_BASE_VERSION_H
#define MX_BASE_VERSION_H

#define MX_VERSION "1.1.0"

#endif
