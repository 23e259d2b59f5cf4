#include "tests/bench/soak/storm.h"

#include <stdio.h>
#include <string.h>

#include "tests/bench/soak/duel.h"

enum {
    SMALL_ROOMS = 30,
    ODDS = 20000, /* a habit's weight is its chance in this many beats */
};

static int roll(struct rowdy *rowdy, int bound)
{
    return rng_below(&rowdy->rng, bound);
}

static void say(struct rowdy *rowdy, struct request request)
{
    caller_send(&rowdy->caller, request);
}

static int32_t somebody(struct rowdy *rowdy)
{
    const struct room_info *room = &rowdy->room.room;
    return room->player_count > 0 ? room->players[roll(rowdy, room->player_count)].id : 1;
}

/* Rounds are kept short by sudden death, and told apart by their fresh seeds. */
static struct settings_patch some_settings(struct rowdy *rowdy)
{
    struct settings settings = settings_default();
    settings.rules = roll(rowdy, 4) ? RULES_MODERN : RULES_CLASSIC;
    settings.mode = roll(rowdy, 4) ? MODE_VERSUS : roll(rowdy, MODE_COUNT);
    settings.first_to = 1 + roll(rowdy, 3);
    settings.teams = roll(rowdy, 3) ? 0 : roll(rowdy, TEAMS_MAX + 1);
    settings.max_players = roll(rowdy, 8) ? ROOM_PLAYERS_MAX : 4;
    settings.sudden_death = 2 + roll(rowdy, 10);
    return (struct settings_patch){SETTINGS_ALL, settings};
}

static void enter(struct rowdy *rowdy, const char *room, const char *password)
{
    const enum role role = roll(rowdy, 5) ? ROLE_PLAYER : ROLE_SPECTATOR;
    say(rowdy,
        (struct request){REQUEST_JOIN, .join = {room, role, password, some_settings(rowdy)}});
    say(rowdy, (struct request){REQUEST_READY, .ready.ready = true});
}

/* A quarter go to one room, which then has summaries and gathered notices. */
static void move(struct rowdy *rowdy)
{
    char room[16] = "crowd";
    if (roll(rowdy, 4)) {
        snprintf(room, sizeof room, "room %d", roll(rowdy, SMALL_ROOMS));
    }
    enter(rowdy, room, strcmp(room, "room 0") == 0 ? "shared" : NULL);
}

static void change_role(struct rowdy *rowdy)
{
    if (rowdy->caller.stay.room[0]) {
        enter(rowdy, rowdy->caller.stay.room, NULL);
    }
}

static void intrude(struct rowdy *rowdy)
{
    enter(rowdy, DUEL_ROOM, roll(rowdy, 2) ? "guess" : NULL);
}

static void play(struct rowdy *rowdy)
{
    const enum action action = roll(rowdy, ACTION_COUNT);
    say(rowdy, (struct request){REQUEST_INPUT, .input = {roll(rowdy, INT32_MAX), action}});
}

static void flood(struct rowdy *rowdy)
{
    for (int i = 0; i < MESSAGES_BURST + MESSAGES_PER_SECOND; i++) {
        play(rowdy);
    }
}

static void get_ready(struct rowdy *rowdy)
{
    say(rowdy, (struct request){REQUEST_READY, .ready.ready = roll(rowdy, 8) > 0});
}

static void chat(struct rowdy *rowdy)
{
    say(rowdy, (struct request){REQUEST_CHAT, .chat.text = "good game, 皆さん"});
}

static void look_around(struct rowdy *rowdy)
{
    const int32_t ids[] = {somebody(rowdy), somebody(rowdy), somebody(rowdy)};
    say(rowdy, (struct request){REQUEST_WATCH, .watch = {ids, roll(rowdy, COUNT_OF(ids) + 1)}});
    say(rowdy,
        (struct request){REQUEST_TARGET, .target = {roll(rowdy, TARGET_MODE_COUNT), ids[0]}});
}

static void send_bare_request(struct rowdy *rowdy)
{
    static const enum request_type types[] = {REQUEST_PING, REQUEST_LEAVE, REQUEST_LIST_ROOMS,
                                              REQUEST_LIST_STANDINGS, REQUEST_LIST_REPLAYS};
    say(rowdy, (struct request){.type = types[roll(rowdy, COUNT_OF(types))]});
}

/* Only an owner is obeyed. */
static void give_order(struct rowdy *rowdy)
{
    const struct request orders[] = {
        {.type = REQUEST_START},
        {.type = REQUEST_START},
        {.type = roll(rowdy, 3) ? REQUEST_START : REQUEST_ABORT},
        {REQUEST_CONFIGURE, .configure = {some_settings(rowdy)}},
        {REQUEST_SEAT, .seat = {somebody(rowdy), .handicap = SOME(roll(rowdy, HANDICAP_MAX))}},
        {REQUEST_KICK, .kick = {somebody(rowdy)}},
        {REQUEST_PAUSE, .pause = {roll(rowdy, 3) == 0}},
        {REQUEST_ADD_BOT, .add_bot = {1 + roll(rowdy, 2), NULL, 1 + roll(rowdy, 3)}},
        {.type = REQUEST_REMOVE_BOTS},
    };
    say(rowdy, orders[roll(rowdy, COUNT_OF(orders))]);
}

static void stall(struct rowdy *rowdy)
{
    rowdy->beats_stalled = 1 + roll(rowdy, 20 * BEATS_PER_SECOND);
    link_pause(rowdy->caller.link);
}

static void cut(struct rowdy *rowdy)
{
    caller_cut(&rowdy->caller);
    rowdy->beats_away = roll(rowdy, 5 * BEATS_PER_SECOND); /* some within the grace, some past it */
}

static const struct {
    void (*act)(struct rowdy *rowdy);
    int weight;
} habits[] = {
    {play, 4000}, {get_ready, 400}, {give_order, 300}, {look_around, 100},
    {chat, 60},   {move, 30},       {change_role, 20}, {send_bare_request, 20},
    {cut, 30},    {stall, 10},      {intrude, 2},      {flood, 1},
};

static void indulge(struct rowdy *rowdy)
{
    int rolled = roll(rowdy, ODDS);
    for (int i = 0; i < COUNT_OF(habits) && rolled >= 0; i++) {
        rolled -= habits[i].weight;
        if (rolled < 0) {
            habits[i].act(rowdy);
        }
    }
}

static void hear(struct caller *caller, struct reply *reply)
{
    struct rowdy *rowdy = CONTAINER_OF(caller, struct rowdy, caller);
    SOAK_REQUIRE(caller->subject, strcmp(caller->stay.room, DUEL_ROOM) != 0,
                 "client %d has got into the locked room", caller->id);
    if (reply->type == REPLY_ROOM) {
        reply_free(&rowdy->room);
        rowdy->room = *reply;
        reply->memory = (struct message_memory){0};
    } else if (reply->type == REPLY_WELCOME && reply->welcome.room) {
        rowdy->storm->resumes++;
    } else if (reply->type == REPLY_WELCOME || reply->type == REPLY_LEFT) {
        move(rowdy);
    } else if (reply->type == REPLY_ERROR) {
        SOAK_REQUIRE(caller->subject, !reply->error.fatal || reply->error.code == ERROR_TIMEOUT,
                     "client %d is thrown out: %s", caller->id, reply->error.message);
    }
}

static void beat(struct rowdy *rowdy)
{
    if (!rowdy->caller.link) {
        if (rowdy->beats_away-- <= 0) {
            char name[16];
            snprintf(name, sizeof name, "rowdy %d", roll(rowdy, STORM_CLIENTS));
            rowdy->beats_stalled = 0;
            caller_dial(&rowdy->caller, name, roll(rowdy, 5) > 0, true);
        }
    } else if (rowdy->beats_stalled == 0) {
        indulge(rowdy);
    } else if (--rowdy->beats_stalled == 0) {
        link_resume(rowdy->caller.link);
    }
}

void storm_start(struct storm *storm, struct subject *subject, uint64_t seed)
{
    struct rng seeds = {seed};
    for (struct rowdy *rowdy = storm->rowdies; rowdy < storm->rowdies + STORM_CLIENTS; rowdy++) {
        rowdy->caller = (struct caller){.subject = subject, .hear = hear};
        rowdy->storm = storm;
        rowdy->rng.state = rng_next(&seeds);
        rowdy->beats_away = roll(rowdy, BEATS_PER_SECOND);
    }
}

void storm_beat(struct storm *storm)
{
    for (int i = 0; i < STORM_CLIENTS; i++) {
        beat(&storm->rowdies[i]);
    }
}

void storm_stop(struct storm *storm)
{
    for (int i = 0; i < STORM_CLIENTS; i++) {
        caller_cut(&storm->rowdies[i].caller);
        reply_free(&storm->rowdies[i].room);
    }
}
