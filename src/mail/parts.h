/* mail/parts.h: the MIME parts of a message: what each is, where it ends, and its bytes. */
#ifndef MX_MAIL_PARTS_H
#define MX_MAIL_PARTS_H
#include "mail/header.h"

enum kind {
	KIND_PLAIN,
	KIND_HTML,
	KIND_TEXT,
	KIND_MULTIPART,
	KIND_MESSAGE,
	KIND_PIECE,
	KIND_OTHER
};

/* `fallback` is the kind of a part that names no type. A piece of a mail is a message or plain. */
enum kind part_kind(struct decoder *decoder, const struct header *part, enum kind fallback);

/* The part's body without its transfer encoding. `cut` says that it stops short of its end. */
struct slice part_bytes(struct decoder *decoder, const struct header *part, bool flowed, bool cut);

/* The parts of a multipart, as they are taken one by one. */
struct parts {
	struct slice name; /* of the boundary */
	struct slice rest;
	enum kind fallback; /* of a part that names no type */
	bool ended;
	bool closed; /* a boundary stands below the part last taken */
};

/* False if no part opens. */
bool parts_open(struct decoder *decoder, const struct header *multipart, struct parts *parts);

/* Gives the next part with its header. False behind the last; `rest` is then what follows it. */
bool parts_take(struct parts *parts, struct slice *part);

#endif
