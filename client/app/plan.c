#include "client/app/plan.h"

#include <stdio.h>

enum {
    DEMO_BOTS = 4
};

struct plan plan_from_options(const struct options *options, enum venue venue)
{
    struct plan plan = {
        .venue = venue,
        .address = options->address,
        .port = {.given = options->port >= 0, .value = options->port},
        .bind = options->bind,
        .room.role = options->subcommand == SUBCOMMAND_WATCH ? ROLE_SPECTATOR : ROLE_PLAYER,
        .ready = options->ready,
    };
    snprintf(plan.password, sizeof plan.password, "%s", options->password);
    snprintf(plan.room.name, sizeof plan.room.name, "%s", options->room);
    snprintf(plan.room.password, sizeof plan.room.password, "%s", options->room_password);
    return plan;
}

struct plan plan_solo(enum solo_game game)
{
    return (struct plan){
        .venue = VENUE_PRIVATE,
        .room = {.name = "solo", .settings = solo_game_settings(game)},
        .ready = true,
    };
}

struct plan plan_bots(int32_t count, int32_t level, const struct settings *settings)
{
    return (struct plan){
        .venue = VENUE_PRIVATE,
        .room = {.name = "bots", .settings = {.given = SETTINGS_ALL, .values = *settings}},
        .bots = count,
        .bot_level = level,
        .ready = true,
    };
}

struct plan plan_demo(bool short_round)
{
    struct settings settings = settings_default();
    settings.sudden_death = short_round ? 1 : 60;
    settings.first_to = short_round ? 1 : 3;
    struct plan plan = plan_bots(DEMO_BOTS, BOT_LEVEL_MAX - !short_round, &settings);
    plan.ready = false;
    plan.then_watch = true;
    return plan;
}

bool plan_replay(struct plan *plan, const char *path, struct failure *why)
{
    *plan = (struct plan){.venue = VENUE_PRIVATE,
                          .room = {.name = PLAN_DEFAULT_ROOM, .role = ROLE_SPECTATOR}};
    const int length = snprintf(plan->replay, sizeof plan->replay, "%s", path);
    return (length > 0 && length < PATH_SIZE) ||
           FAIL(why, "the replay's path is empty or too long");
}
