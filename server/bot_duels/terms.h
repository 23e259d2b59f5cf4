/* What an arena is asked to do: who plays, and how. */
#ifndef SERVER_BOT_DUELS_TERMS_H
#define SERVER_BOT_DUELS_TERMS_H

#include "common/bot/level.h"
#include "common/bot_offers.h"

enum {
    ARENA_SIDES = 2,
    DEFAULT_ARENA_ROUNDS = 100,
    DEFAULT_ARENA_THINK_MS = 10,
    DEFAULT_ARENA_PACE = 240,
    ARENA_ROUNDS_MAX = 1000 * 1000,
    ARENA_THINK_MS_MAX = 10 * 1000,
    ARENA_JOBS_MAX = 256,
};

struct arena_side {
    char name[NAME_BYTES_MAX + 1];  /* as a command line gives it */
    char label[NAME_BYTES_MAX + 1]; /* for people */
    const struct bot_level *level;
    const char *command; /* of an outside bot, or NULL */
};

struct arena_terms {
    struct arena_side sides[ARENA_SIDES];
    enum rules rules;
    int32_t rounds;
    uint64_t seed;    /* of the first two rounds; it rises by one for each two more */
    int32_t think_ms; /* for outside bots */
    int32_t pace;     /* pieces a minute, for both */
    int32_t jobs;     /* rounds at once; 0: one for each core */
    const char *replay_dir, *transcript; /* or NULL */
    bool json;
};

/* `name` is one of the offers, or a level. */
bool arena_side_find(const char *name, const struct bot_offers *offers, struct arena_side *side,
                     struct failure *why);

#endif
