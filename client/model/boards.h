/* The boards of one round as the client knows them, with what lately happened to each. Times are
 * milliseconds on one steady clock. */
#ifndef CLIENT_MODEL_BOARDS_H
#define CLIENT_MODEL_BOARDS_H

#include "common/seat_set.h"
#include "protocol/wire/reply.h"

/* The last event of one type. `at` is 0 if there has been none. */
struct timed_event {
    struct event event;
    int64_t at;
};

/* Where the last piece locked. `at` is 0 if none has. */
struct landing {
    struct piece piece;
    int rows; /* that it dropped at once to get there */
    int64_t at;
};

struct board_state {
    int32_t id;
    int32_t team;
    char name[NAME_BYTES_MAX + 1];
    bool sent; /* false while it only keeps a place for a board that is to come */
    struct view view;
    struct timed_event last[EVENT_TYPE_COUNT];
    struct timed_event hit; /* the last attack on this board */
    struct landing landing;
    struct hint_info hint;                    /* only our own board has one */
    char outline[FIELD_VISIBLE][FIELD_WIDTH]; /* the guide's; 0 is no letter either */
    int outline_rows;
    int64_t knocked_out_at; /* when it last put somebody out, or 0 */
    int64_t attacked_us_at; /* or 0 */
    int64_t finished_at;    /* when we saw it reach the goal, or 0 */
    int64_t discarded_at;   /* when we heard that keys of ours came too late for it, or 0 */
};

/* A board keeps its seat, the index into `all`, until boards_reset(). */
struct boards {
    struct board_state all[ROOM_PLAYERS_MAX];
    int count;
    int resets; /* how often boards_reset() has been called */
};

/* What a patch did to the look of its board. */
enum board_change {
    BOARD_REFUSED, /* every seat is taken by another */
    BOARD_MOVED,   /* nothing but the falling piece and its ghost */
    BOARD_CHANGED,
};

/* Forgets every board, and keeps a place for each player of `room` who is in its round. `room`
 * may be NULL. */
void boards_reset(struct boards *boards, const struct room_info *room);

/* The seat of a player's board, or -1. */
int boards_seat(const struct boards *boards, int32_t id);

/* A player's board, or NULL. */
const struct board_state *boards_find(const struct boards *boards, int32_t id);

/* Adds to `*rows` the rows of the piece and ghost, before and after. */
enum board_change boards_apply(struct boards *boards, const struct board_patch *patch,
                               uint64_t *rows, int64_t now);

/* Events of an unknown type, or about an unknown board, are dropped. */
void boards_note(struct boards *boards, const struct event *event, int32_t self, int64_t now);

/* Gives the guide's outline to its board, and takes any other away. */
void boards_outline(struct boards *boards, const struct guide_info *guide);

int boards_alive(const struct boards *boards);

/* Notes where a piece has locked, if one has since the view was `before`. */
void board_note_landing(struct board_state *board, const struct view *before, int64_t now);

/* Whether more has changed than where the falling piece and its ghost are. */
bool board_differs_beyond_piece(const struct view *before, const struct view *after);

/* Whether it is neither out nor past the goal of a race. */
bool board_in_play(const struct board_state *board);

/* Whether the stack and the garbage that is queued reach close to the top. */
bool board_in_danger(const struct board_state *board);

/* Whether this board has sent us garbage in the last few seconds, and still plays. */
bool board_attacks_us(const struct board_state *board, int64_t now);

#endif
