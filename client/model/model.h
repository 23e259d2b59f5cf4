/* All that one server has told this client. It holds no rules and needs no terminal, socket or
 * clock. Whatever the server sends, it keeps no more than its own size and one message of each
 * type. Start with a zeroed one. Times are milliseconds on one steady clock, above 0. */
#ifndef CLIENT_MODEL_MODEL_H
#define CLIENT_MODEL_MODEL_H

#include "client/model/boards.h"
#include "client/model/chat.h"
#include "client/model/prediction.h"

/* A replay's players keep the ids that they had, and one of them may equal ours. */
enum {
    MODEL_NOBODY = -1
};

/* What has changed since the reader last cleared this. */
struct damage {
    struct seat_set moved; /* boards whose falling piece has moved */
    uint64_t rows; /* bit y: one of those pieces, or a ghost, has left or entered that row */
    bool other;
};

struct model {
    struct boards boards;
    struct chat chat;
    struct damage damage;
    int32_t self;    /* our id; 0 before `welcome`, and MODEL_NOBODY in a replay */
    int32_t tick;    /* of the last frame */
    int64_t tick_at; /* when the round's clock stood at `tick` */
    bool clock_held;
    int32_t fumens; /* how many have come, so that an asker can tell a new one */
    char last_replay[NAME_BYTES_MAX + 1]; /* of the last round that we played, or "" */
    struct figures figures;               /* our keys, faults and splits so far, in a race */
    struct prediction prediction;         /* our board's view is the one that it gives */

    /* Private: the latest message of each type that describes a state, and when it came. */
    struct reply past; /* the past tournament that was last asked for, or zeroed */
    struct reply kept[REPLY_TYPE_COUNT];
    int64_t kept_at[REPLY_TYPE_COUNT];
};

/* Takes in one decoded message. Fails if it cannot be true. It may take over the message's
 * memory, which then lasts until the model next changes; call reply_free() all the same. */
bool model_receive(struct model *model, struct reply *reply, int64_t now, struct failure *why);

/* Notes an input that we send, and draws it if the server has said what it would do. */
void model_predict(struct model *model, int32_t seq, enum action action, int64_t now);

/* Notes that a key of ours came too late for its piece, so that the board can say so. */
void model_note_discarded(struct model *model, int64_t now);

/* Leaves a zeroed model. */
void model_free(struct model *model);

/* The latest message of a type that describes a state, or NULL: any but `frame`, `pong`, `chat`,
 * `left`, `error`, `hint` and `replay_part`. A result, a best, ratings and a guide last until the
 * next round. */
const struct reply *model_latest(const struct model *model, enum reply_type type);

/* When that message came. */
int64_t model_latest_at(const struct model *model, enum reply_type type);

/* These return NULL where there is none. */
const struct room_info *model_room(const struct model *model);
const struct result *model_result(const struct model *model);
const struct player_info *model_player(const struct model *model, int32_t id);
const struct placing *model_placing(const struct model *model, int32_t id);
const struct rating_change *model_rating(const struct model *model, int32_t id); /* by the result */
const struct tournament_info *model_tournament(const struct model *model);
const struct guide_info *model_guide(const struct model *model);
const char *model_name(const struct model *model); /* ours, as the server gave it */

/* How the round ended, as we are to be told. There must be a result. */
struct words model_verdict(const struct model *model);

/* What the room is waiting for, as we are to be told, and whether that is a warning. There must be
 * a room. */
struct words model_status(const struct model *model, bool *is_warning);

/* The traits of the room's game. We must be in a room. */
const struct mode_traits *model_mode(const struct model *model);
bool model_has_hold(const struct model *model);

bool model_is_owner(const struct model *model);
bool model_is_organiser(const struct model *model);
bool model_is_replay(const struct model *model);

/* Whether we may do in this room what its owner may. */
bool model_may_manage(const struct model *model);

/* Whether we have a board that is in play, or about to be. */
bool model_is_playing(const struct model *model);

/* Whether we own the room and every other player is a bot, so that we may pause and restart. */
bool model_is_alone(const struct model *model);

/* Whether the round's clock is going. */
bool model_is_running(const struct model *model);

/* The round's time in ticks. It runs on between frames. */
int32_t model_clock(const struct model *model, int64_t now);

/* For how many of those ticks a board has been in play. */
int32_t model_board_clock(const struct model *model, const struct board_state *board, int64_t now);

/* Stops the round's clock until the next frame or change of pause. For when we ask for a pause:
 * after Ctrl-Z, the answer is read only much later. */
void model_hold_clock(struct model *model, int64_t now);

/* When a timer that the latest message of that type gave runs out, or 0 if it gave none. */
int64_t model_deadline(const struct model *model, enum reply_type type, struct maybe left_ms);

/* When the countdown or the timer for idle players runs out, or 0. */
int64_t model_starts_at(const struct model *model);

#endif
