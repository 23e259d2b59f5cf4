/* A round's players, as the match, targeting and ranking share them. */
#ifndef COMMON_GAME_ROSTER_H
#define COMMON_GAME_ROSTER_H

#include "common/game/undo.h"
#include "common/seat_set.h"

struct player {
    struct engine engine;
    struct undo_stack undo; /* empty, unless a person plays it in practice */
    int32_t side;           /* the same for team-mates, and for nobody else */
    enum target_mode target_mode;
    int32_t chosen; /* a seat, in TARGET_CHOSEN mode */
    int32_t target; /* the seat that the next attack goes to, or NO_SEAT */
    int32_t spared; /* hundredths of a row that the handicap has yet to discard */
    int32_t knockouts;
    int32_t place; /* 0 until it is settled */
    bool away;
    bool forfeit;
    bool won;
};

struct roster {
    struct player *players; /* by seat */
    int count;
    struct seat_set changed; /* whose views may differ from when they were last taken */
};

static inline bool player_in_play(const struct player *player)
{
    return player->engine.state == ENGINE_PLAYING;
}

#endif
