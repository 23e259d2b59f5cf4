#include "tests/soak/storm.h"

#include <stdio.h>
#include <string.h>

#include "tests/soak/duel.h"

#define CROWD_ROOM "crowd"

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

static void draw_start(struct rowdy *rowdy, struct settings *settings)
{
    for (int cells = roll(rowdy, 150); cells > 0; cells--) {
        start_board_set(&settings->board, roll(rowdy, FIELD_WIDTH), roll(rowdy, START_ROWS), 'G');
    }
    for (int i = roll(rowdy, START_QUEUE_MAX + 1) - 1; i >= 0; i--) {
        settings->queue.pieces[i] = "IOTJLSZ"[roll(rowdy, 7)];
    }
    settings->level = 1 + roll(rowdy, 20);
}

/* Rounds are kept short by sudden death, and told apart by their fresh seeds. The crowd's room
 * stays a battle with seats for all, so that it is sure to have large rounds. */
static struct settings_patch some_settings(struct rowdy *rowdy, const char *room)
{
    struct settings settings = settings_default();
    const bool any_game = strcmp(room, CROWD_ROOM) != 0;
    settings.rules = roll(rowdy, 4) ? RULES_MODERN : RULES_CLASSIC;
    settings.mode = any_game && roll(rowdy, 3) == 0 ? roll(rowdy, MODE_COUNT) : MODE_VERSUS;
    settings.goal = roll(rowdy, 2) ? 0 : 1 + roll(rowdy, 20);
    settings.first_to = 1 + roll(rowdy, 3);
    settings.teams = roll(rowdy, 3) ? 0 : roll(rowdy, TEAMS_MAX + 1);
    settings.max_players = any_game && roll(rowdy, 8) == 0 ? 4 : ROOM_PLAYERS_MAX;
    settings.sudden_death = 2 + roll(rowdy, 10);
    if (mode_table[settings.mode].practice) {
        draw_start(rowdy, &settings);
    }
    return (struct settings_patch){SETTINGS_ALL, settings};
}

static void enter(struct rowdy *rowdy, const char *room, const char *password)
{
    const enum role role = roll(rowdy, 5) ? ROLE_PLAYER : ROLE_SPECTATOR;
    say(rowdy,
        (struct request){REQUEST_JOIN, .join = {room, role, password, some_settings(rowdy, room)}});
    say(rowdy, (struct request){REQUEST_READY, .ready.ready = true});
}

/* A quarter go to one room, which then has summaries and gathered notices. */
static void move(struct rowdy *rowdy)
{
    char room[16] = CROWD_ROOM;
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
    const struct maybe tick = {.given = rowdy->caller.manner.predicts,
                               .value = max_int(0, rowdy->caller.stay.tick - roll(rowdy, 20))};
    say(rowdy,
        (struct request){REQUEST_INPUT, .side = rowdy->caller.warming_up && roll(rowdy, 8),
                         .input = {roll(rowdy, INT32_MAX), action, tick, roll(rowdy, 4) == 0}});
}

static void flood(struct rowdy *rowdy)
{
    for (int i = 0; i < MESSAGES_BURST + MESSAGES_PER_SECOND; i++) {
        play(rowdy);
    }
}

static void get_ready(struct rowdy *rowdy)
{
    say(rowdy, (struct request){REQUEST_READY, .ready = {roll(rowdy, 8) > 0, roll(rowdy, 4) == 0}});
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
    static const enum request_type types[] = {
        REQUEST_PING,         REQUEST_LEAVE,       REQUEST_LIST_ROOMS,     REQUEST_LIST_STANDINGS,
        REQUEST_LIST_REPLAYS, REQUEST_GET_HISTORY, REQUEST_GET_TOURNAMENT, REQUEST_GET_ORGANISER};
    say(rowdy, (struct request){.type = types[roll(rowdy, COUNT_OF(types))]});
}

static void practise(struct rowdy *rowdy)
{
    static const enum request_type types[] = {REQUEST_UNDO, REQUEST_HINT, REQUEST_GET_FUMEN};
    say(rowdy, (struct request){.type = types[roll(rowdy, COUNT_OF(types))],
                                .side = rowdy->caller.warming_up});
}

/* Steps about in the replay of a round that has just ended, and may play on from there. */
static void review(struct rowdy *rowdy, const char *replay)
{
    say(rowdy, (struct request){REQUEST_REVIEW, .review = {replay}});
    rowdy->steps_to_review = 1 + roll(rowdy, 3);
}

static void step_in_review(struct rowdy *rowdy)
{
    say(rowdy,
        (struct request){REQUEST_PLAYBACK, .side = true,
                         .playback = {.pieces = roll(rowdy, 9) - 2, .faults = roll(rowdy, 2)}});
    if (--rowdy->steps_to_review == 0 && roll(rowdy, 2)) {
        say(rowdy, (struct request){.type = REQUEST_PLAY_ON});
    }
}

static void warm_up(struct rowdy *rowdy)
{
    say(rowdy, (struct request){REQUEST_WARM_UP, .warm_up = {roll(rowdy, 3) > 0}});
}

static void project(struct rowdy *rowdy)
{
    say(rowdy,
        (struct request){REQUEST_OVERVIEW, .overview = {roll(rowdy, 3) == 0, roll(rowdy, 2)}});
}

static void withdraw(struct rowdy *rowdy)
{
    say(rowdy, (struct request){REQUEST_TOURNAMENT_ENTER, .tournament_enter = {false}});
}

/* Only an owner is obeyed. */
static void give_order(struct rowdy *rowdy)
{
    const struct request orders[] = {
        {.type = REQUEST_START},
        {.type = REQUEST_START},
        {roll(rowdy, 3) ? REQUEST_START : REQUEST_ABORT, .abort = {roll(rowdy, 2)}},
        {REQUEST_ARRANGE_TEAMS,
         .arrange_teams = {roll(rowdy, 2) ? ARRANGE_RANDOM : ARRANGE_RATING}},
        {REQUEST_CONFIGURE, .configure = {some_settings(rowdy, rowdy->caller.stay.room)}},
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
    caller_stall(&rowdy->caller, true);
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
    {play, 4000},    {get_ready, 400}, {give_order, 300}, {look_around, 100},
    {chat, 60},      {move, 30},       {change_role, 20}, {send_bare_request, 30},
    {cut, 30},       {stall, 10},      {intrude, 2},      {flood, 1},
    {practise, 200}, {warm_up, 30},    {project, 6},      {withdraw, 2},
};

static void indulge(struct rowdy *rowdy)
{
    if (rowdy->steps_to_review > 0 && rowdy->caller.warming_up) {
        step_in_review(rowdy);
    }
    int rolled = roll(rowdy, ODDS);
    for (int i = 0; i < COUNT_OF(habits) && rolled >= 0; i++) {
        rolled -= habits[i].weight;
        if (rolled < 0) {
            habits[i].act(rowdy);
        }
    }
}

static void consider_entering(struct rowdy *rowdy, const struct tournament_info *tournament)
{
    const bool open = tournament->state == TOURNAMENT_OPEN &&
                      strncmp(tournament->name, OPEN_TO_ALL, strlen(OPEN_TO_ALL)) == 0;
    if (open && !rowdy->saw_entries_open && roll(rowdy, 30) == 0) {
        say(rowdy, (struct request){REQUEST_TOURNAMENT_ENTER, .tournament_enter = {true}});
    }
    rowdy->saw_entries_open = open;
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
    } else if ((reply->type == REPLY_WELCOME && !reply->welcome.room) ||
               reply->type == REPLY_LEFT) {
        move(rowdy);
    } else if (reply->type == REPLY_RESULT && reply->result.replay && roll(rowdy, 10) == 0) {
        review(rowdy, reply->result.replay);
    } else if (reply->type == REPLY_TOURNAMENT) {
        consider_entering(rowdy, &reply->tournament);
    } else if (reply->type == REPLY_REPLAYS && reply->replays.count > 0) {
        const char *name = reply->replays.replays[roll(rowdy, reply->replays.count)].name;
        say(rowdy, (struct request){REQUEST_GET_REPLAY, .get_replay = {name}});
    } else if (reply->type == REPLY_ERROR && reply->error.fatal) {
        SOAK_REQUIRE(caller->subject,
                     reply->error.code == ERROR_TIMEOUT || reply->error.code == ERROR_BANNED,
                     "client %d is thrown out: %s", caller->id, reply->error.message);
        rowdy->beats_away = BEATS_PER_SECOND;
    }
}

/* Names come from a fixed set, so that the standings stay bounded and names clash. */
static void dial(struct rowdy *rowdy)
{
    const bool known = rowdy->caller.manner.identity;
    char name[16];
    snprintf(name, sizeof name, ROWDY_NAME " %d",
             known ? rowdy->number : roll(rowdy, STORM_CLIENTS));
    rowdy->beats_stalled = 0;
    caller_dial(&rowdy->caller, name, roll(rowdy, known ? 2 : 5) > 0);
}

static void beat(struct rowdy *rowdy)
{
    if (!rowdy->caller.link) {
        if (rowdy->beats_away-- <= 0) {
            dial(rowdy);
        }
    } else if (rowdy->beats_stalled == 0) {
        indulge(rowdy);
    } else if (--rowdy->beats_stalled == 0) {
        caller_stall(&rowdy->caller, false);
    }
}

static struct manner some_manner(struct rowdy *rowdy)
{
    struct manner manner = {.small_buffer = true};
    if (roll(rowdy, 10) > 0) { /* the rest are as simple as a script */
        manner.websocket = roll(rowdy, 3) == 0;
        manner.predicts = roll(rowdy, 4) > 0;
        manner.unpacks = roll(rowdy, 4) > 0;
        manner.identity = roll(rowdy, 4) > 0 ? rowdy->identity : NULL;
    }
    return manner;
}

void storm_start(struct storm *storm, struct subject *subject, uint64_t seed)
{
    struct rng seeds = {seed};
    for (int i = 0; i < STORM_CLIENTS; i++) {
        struct rowdy *rowdy = &storm->rowdies[i];
        rowdy->number = i;
        snprintf(rowdy->identity, sizeof rowdy->identity, "the secret of rowdy %d", i);
        rowdy->rng.state = rng_next(&seeds);
        rowdy->caller =
            (struct caller){.subject = subject, .hear = hear, .manner = some_manner(rowdy)};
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
