/* What there is to send about a match: each board's newest view, what has changed in it for each
 * cadence, and the events. Their JSON is encoded when first asked for, and then shared. */
#ifndef SERVER_ROOM_FEED_H
#define SERVER_ROOM_FEED_H

#include "common/game/match.h"
#include "protocol/wire/frame.h"

enum cadence {
    CADENCE_OWN,
    CADENCE_LIVE,
    CADENCE_SUMMARY,
    CADENCE_COUNT
};

struct json_span {
    uint32_t start, length; /* in the feed's `json`; a length of 0: not encoded yet */
};

struct feed_event {
    struct event event;
    int32_t seat, other_seat; /* the latter may be negative */
    struct json_span json;
};

struct feed {
    struct match *match;
    struct feed_board *boards;
    struct seat_set changed[CADENCE_COUNT];
    struct seat_set encoded; /* boards that have spans in `json` */
    struct feed_event *events;
    int event_count, event_capacity;
    struct buffer json;
};

void feed_init(struct feed *feed, struct match *match);
void feed_free(struct feed *feed);

/* Takes the match's changes and events. */
void feed_refresh(struct feed *feed);

void feed_add_diff(struct feed *feed, int seat, enum cadence cadence, bool packed,
                   struct frame *frame);
void feed_add_full(struct feed *feed, int seat, bool summary, struct frame *frame);
void feed_add_event(struct feed *feed, int index, struct frame *frame);

/* Notes that these boards' changes have gone out at this cadence. */
void feed_mark_sent(struct feed *feed, enum cadence cadence, struct seat_set seats);

/* Forgets the encoded JSON. Call it after each flush. */
void feed_forget_json(struct feed *feed);

#endif
