/* A form: a menu that the server describes and acts on, and that a client only shows. The server
 * knows which forms a connection has open, so a press names no more than its row. */
#ifndef PROTOCOL_WIRE_FORM_INFO_H
#define PROTOCOL_WIRE_FORM_INFO_H

#include "protocol/schema/schema.h"

enum {
    FORM_DEPTH_MAX = 6,
    FORM_ROWS_MAX = 1024, /* any more are left out */
};

enum row_kind {
    ROW_NOTE,  /* only to be read */
    ROW_ENTRY, /* the same, in a list that may have to be scrolled */
    ROW_BUTTON,
    ROW_CHOICE, /* its value can be stepped down and up */
    ROW_YES,    /* a button that answers the form's question */
    ROW_FUMEN,  /* the room's board, which the client takes a fumen for and sends as `configure` */
};

enum form_press {
    FORM_ENTER,
    FORM_LESS,
    FORM_MORE,
    FORM_BACK, /* closes the top form */
};

/* What only the client can do. */
enum form_sequel {
    SEQUEL_NONE,
    SEQUEL_BRACKET, /* show the tournament */
    SEQUEL_STOP,    /* send `stop_server`, and leave */
};

/* Any text but the label may be NULL. */
struct form_row {
    int32_t id; /* the same for as long as the row means the same */
    enum row_kind kind;
    const char *label, *value, *help;
    const char *asks; /* Enter asks for a line of text under this title */
};

struct form_info {
    int32_t depth;  /* how many are open; this is the top one */
    int32_t serial; /* tells it from another that is opened at the same depth */
    const char *title;
    const char *warning; /* or NULL */
    const struct form_row *rows;
    int32_t row_count;
    enum form_sequel sequel;
};

extern const char *const form_press_names[], *const form_sequel_names[];
extern const struct field form_row_item;

#endif
