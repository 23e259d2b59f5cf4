#include "server/room/feed.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/wire/board.h"
#include "protocol/wire/event.h"
#include "protocol/wire/reply.h"

enum {
    KEPT_JSON_MAX = 1024 /* a larger buffer is released after use, to keep duels small */
};

struct feed_board {
    struct view view;
    struct changes unsent[CADENCE_COUNT];
    struct json_span diffs[CADENCE_COUNT][2]; /* plain, packed */
    struct json_span fulls[2];                /* live, summary */
};

void feed_init(struct feed *feed, struct match *match)
{
    const int count = match_setup(match)->seat_count;
    *feed =
        (struct feed){.match = match, .boards = must_alloc((size_t)count, sizeof *feed->boards)};
    for (int seat = 0; seat < count; seat++) {
        match_view(match, seat, &feed->boards[seat].view);
    }
    int skipped = 0;
    match_take_events(match, &skipped);
}

void feed_free(struct feed *feed)
{
    free(feed->boards);
    free(feed->events);
    buffer_free(&feed->json);
}

static void refresh_board(struct feed *feed, int seat)
{
    struct feed_board *board = &feed->boards[seat];
    struct view view;
    match_view(feed->match, seat, &view);
    const struct changes changes = board_diff(&board->view, &view);
    board->view = view;
    for (enum cadence cadence = 0; cadence < CADENCE_COUNT; cadence++) {
        const struct changes shown =
            cadence == CADENCE_SUMMARY ? changes_in_summary(changes) : changes;
        if (changes_any(shown)) {
            board->unsent[cadence] = changes_union(board->unsent[cadence], shown);
            seat_set_add(&feed->changed[cadence], seat);
        }
    }
}

static void keep_event(struct feed *feed, const struct event *event)
{
    const struct setup *setup = match_setup(feed->match);
    if (feed->event_count == feed->event_capacity) {
        feed->event_capacity = max_int(4, feed->event_capacity * 2);
        feed->events =
            must_resize(feed->events, (size_t)feed->event_capacity, sizeof *feed->events);
    }
    feed->events[feed->event_count++] = (struct feed_event){
        .event = *event,
        .seat = setup_find_seat(setup, event->id),
        .other_seat = setup_find_seat(setup, event->other),
    };
}

void feed_refresh(struct feed *feed)
{
    struct seat_set changed = match_take_changes(feed->match);
    for (int seat = 0; (seat = seat_set_pop(&changed)) >= 0;) {
        refresh_board(feed, seat);
    }
    int count = 0;
    const struct event *events = match_take_events(feed->match, &count);
    for (int i = 0; i < count && feed->event_count < FRAME_EVENTS_MAX; i++) {
        keep_event(feed, &events[i]);
    }
}

/* The span that runs from `start` to the end of what has been encoded. */
static struct json_span span_from(const struct feed *feed, size_t start)
{
    return (struct json_span){(uint32_t)start, (uint32_t)(feed->json.length - start)};
}

static void add_board(struct feed *feed, int seat, struct board_heading heading,
                      struct changes changes, struct json_span *span, struct frame *frame)
{
    if (span->length == 0) {
        const struct seat *player = &match_setup(feed->match)->seats[seat];
        const size_t start = feed->json.length;
        heading.id = player->id;
        heading.name = player->name;
        heading.team = player->team;
        board_encode(&heading, &feed->boards[seat].view, changes, &feed->json);
        *span = span_from(feed, start);
        seat_set_add(&feed->encoded, seat);
    }
    frame_add_board(frame, feed->json.bytes + span->start, span->length);
}

void feed_add_diff(struct feed *feed, int seat, enum cadence cadence, bool packed,
                   struct frame *frame)
{
    struct feed_board *board = &feed->boards[seat];
    const struct changes own = board->unsent[CADENCE_OWN];
    const struct changes changes = board->unsent[cadence];
    /* In a small room these two cadences keep step, and one encoding serves both. */
    const bool as_own = own.rows == changes.rows && own.parts == changes.parts;
    add_board(feed, seat, (struct board_heading){.packed = packed}, changes,
              &board->diffs[as_own ? CADENCE_OWN : cadence][packed], frame);
}

void feed_add_full(struct feed *feed, int seat, bool summary, struct frame *frame)
{
    add_board(feed, seat, (struct board_heading){.full = true, .summary = summary},
              (struct changes){0}, &feed->boards[seat].fulls[summary], frame);
}

void feed_add_event(struct feed *feed, int index, struct frame *frame)
{
    struct feed_event *entry = &feed->events[index];
    if (entry->json.length == 0) {
        const size_t start = feed->json.length;
        event_encode(&entry->event, &feed->json);
        entry->json = span_from(feed, start);
    }
    frame_add_event(frame, feed->json.bytes + entry->json.start, entry->json.length);
}

void feed_mark_sent(struct feed *feed, enum cadence cadence, struct seat_set seats)
{
    feed->changed[cadence] = seat_set_difference(feed->changed[cadence], seats);
    for (int seat = 0; (seat = seat_set_pop(&seats)) >= 0;) {
        feed->boards[seat].unsent[cadence] = (struct changes){0};
    }
}

void feed_forget_json(struct feed *feed)
{
    for (int seat = 0; (seat = seat_set_pop(&feed->encoded)) >= 0;) {
        struct feed_board *board = &feed->boards[seat];
        memset(board->diffs, 0, sizeof board->diffs);
        memset(board->fulls, 0, sizeof board->fulls);
    }
    for (int i = 0; i < feed->event_count; i++) {
        feed->events[i].json.length = 0;
    }
    if (feed->json.capacity > KEPT_JSON_MAX) {
        buffer_free(&feed->json);
    }
    buffer_truncate(&feed->json, 0);
}
