#include "protocol/dialect.h"

static const struct dialect dialects[PROTOCOL_VERSION + 1] = {
    [1] = {.version = 1, .rules_count = RULES_CLASSIC + 1, .mode_count = MODE_ENDLESS + 1},
    [2] = {.version = 2,
           .rules_count = RULES_COUNT,
           .mode_count = MODE_COUNT,
           .goals = true,
           .events = true},
};

const struct dialect *dialect_agree(int32_t offered)
{
    return offered < PROTOCOL_OLDEST ? NULL : &dialects[min_int(offered, PROTOCOL_VERSION)];
}

bool dialect_knows(const struct dialect *dialect, enum rules rules, enum mode mode, int32_t goal)
{
    return (int32_t)rules < dialect->rules_count && (int32_t)mode < dialect->mode_count &&
           (dialect->goals || mode_goal_is_usual(mode, goal));
}

bool dialect_allows(const struct dialect *dialect, const struct reply *reply)
{
    if (reply->type == REPLY_RATINGS || reply->type == REPLY_PACE) {
        return dialect->events;
    }
    return reply->type != REPLY_BEST || dialect_knows(dialect, reply->best.best.rules,
                                                      reply->best.best.mode, reply->best.best.goal);
}

static void encode_standings(const struct dialect *dialect, const struct reply *whole,
                             struct buffer *out)
{
    struct best bests[LISTED_BESTS_MAX];
    struct reply known = *whole;
    known.standings.bests = bests;
    known.standings.best_count = 0;
    if (!dialect->goals) {
        known.standings.goal_best_count = 0;
    }
    for (int i = 0; i < whole->standings.best_count; i++) {
        const struct best *best = &whole->standings.bests[i];
        if (dialect_knows(dialect, best->rules, best->mode, best->goal)) {
            bests[known.standings.best_count] = *best;
            bests[known.standings.best_count++].goal = dialect->goals ? best->goal : 0;
        }
    }
    reply_encode(&known, out);
}

static void encode_replays(const struct dialect *dialect, const struct reply *whole,
                           struct buffer *out)
{
    struct replay_summary replays[LISTED_REPLAYS_MAX];
    struct reply known = {.type = REPLY_REPLAYS, .replays.replays = replays};
    for (int i = 0; i < whole->replays.count; i++) {
        const struct replay_summary *replay = &whole->replays.replays[i];
        if (dialect_knows(dialect, replay->rules, replay->mode, replay->goal)) {
            replays[known.replays.count++] = *replay;
        }
    }
    reply_encode(&known, out);
}

void dialect_encode(const struct dialect *dialect, const struct reply *reply, struct buffer *out)
{
    if (reply->type == REPLY_STANDINGS) {
        encode_standings(dialect, reply, out);
    } else if (reply->type == REPLY_REPLAYS) {
        encode_replays(dialect, reply, out);
    } else if (dialect_allows(dialect, reply)) {
        reply_encode(reply, out);
    }
}
