/* What a player can see at one moment. It is plain data, so a copy can go to
 * another thread while the match plays on. */
#ifndef COMMON_BOT_POSITION_H
#define COMMON_BOT_POSITION_H

#include "common/game/engine.h"
#include "common/game/match.h"

struct bot_position {
    const struct ruleset *rules;
    struct house_rules house;
    struct board board;     /* `cells` has the letters */
    struct falling falling; /* `piece` is the one in play */
    struct supply supply;   /* hold, and the previews that are shown */
    struct streak streak;   /* `clears` is the combo count; `hard` > 0 means back-to-back is on */
    int32_t row_time;       /* as in struct physics */
    bool lifts;
    int32_t pending, ripe;                /* rows of garbage */
    uint8_t ripe_in[GARBAGE_PENDING_MAX]; /* ticks until each pending row may rise, oldest first */
    int32_t pieces;                       /* locked so far */
    uint8_t bag;       /* where pieces come in bags, bit k: kind k can follow the last preview */
    struct grid rival; /* the stack of whoever an attack would go to; empty if nobody */
    int32_t rival_pending;
};

/* The engine must be playing. The position has no rival. */
struct bot_position bot_position_of(const struct engine *engine);

/* The same for a seat of a match, with its target as the rival. */
struct bot_position bot_position_in(const struct match *match, int seat);

struct physics bot_position_physics(const struct bot_position *position);

/* The shape that a hold would bring into play. Returns false if hold cannot be used now. */
bool bot_position_spare(const struct bot_position *position, struct shape *spare);

#endif
