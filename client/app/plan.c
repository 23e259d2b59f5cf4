#include "client/app/plan.h"

#include <string.h>

struct plan plan_from_options(const struct options *options, enum server_kind server_kind)
{
    struct plan plan = {
        .server_kind = server_kind,
        .address = options->address,
        .port = {.given = options->port >= 0, .value = options->port},
        .ssh_port = {.given = options->ssh || options->ssh_port >= 0,
                     .value = options->ssh_port >= 0 ? options->ssh_port : DEFAULT_SSH_PORT},
        .guest = options->guest,
        .plain = options->plain,
        .hosting = &options->hosting,
        .room.role = options->subcommand == SUBCOMMAND_WATCH ? ROLE_SPECTATOR : ROLE_PLAYER,
        .organiser_key = options->organiser_key,
        .projector = options->subcommand == SUBCOMMAND_WATCH,
        .follows = options->subcommand == SUBCOMMAND_WATCH && !options->has_room,
        .ready = options->ready,
    };
    COPY_TEXT(plan.password, options->password);
    COPY_TEXT(plan.room.name, options->room);
    COPY_TEXT(plan.room.password, options->room_password);
    return plan;
}

enum role plan_usual_role(const struct plan *plan)
{
    return plan->projector ? ROLE_SPECTATOR : ROLE_PLAYER;
}

bool plan_keeps_seat(const struct plan *plan)
{
    return plan->server_kind != SERVER_KIND_PRIVATE && plan->room.role == ROLE_PLAYER &&
           !plan->guest;
}

struct plan plan_solo(enum solo_game game, int32_t goal)
{
    return (struct plan){
        .server_kind = SERVER_KIND_PRIVATE,
        .room = {.name = "solo", .settings = solo_game_settings(game, goal)},
        .ready = true,
    };
}

struct plan plan_practice(const struct settings *settings)
{
    struct plan plan = plan_solo(SOLO_PRACTICE, 0);
    plan.room.settings = (struct settings_patch){.given = SETTINGS_ALL, .values = *settings};
    return plan;
}

struct plan plan_bots(struct bot_order bots, const struct settings *settings)
{
    return (struct plan){
        .server_kind = SERVER_KIND_PRIVATE,
        .room = {.name = "bots", .settings = {.given = SETTINGS_ALL, .values = *settings}},
        .bots = {bots},
        .ready = true,
    };
}

struct plan plan_demo(bool short_round)
{
    static const struct bot_order even_match[2] = {{.level = 4, .count = 4}};
    static const struct bot_order one_sided[2] = {{.level = 3, .count = 3},
                                                  {.level = 5, .count = 1}};
    struct plan plan = {
        .server_kind = SERVER_KIND_PRIVATE,
        .room = {.name = "demo",
                 .settings = {.given = 1U << SETTING_FIRST_TO | 1U << SETTING_SUDDEN_DEATH,
                              .values = {.first_to = short_round ? 1 : 3,
                                         .sudden_death = short_round ? 1 : 60}}},
        .then_watch = true,
    };
    memcpy(plan.bots, short_round ? one_sided : even_match, sizeof plan.bots);
    return plan;
}

bool plan_replay(struct plan *plan, const char *path, struct failure *why)
{
    *plan = (struct plan){.server_kind = SERVER_KIND_PRIVATE,
                          .room = {.name = PLAN_DEFAULT_ROOM, .role = ROLE_SPECTATOR}};
    COPY_TEXT(plan->replay, path);
    return (*path && strlen(path) < PATH_SIZE) ||
           FAIL(why, "the replay's path is empty or too long");
}

bool plan_hosts_with_data_dir(const struct plan *plan)
{
    return plan->hosting && plan->hosting->data_dir;
}
