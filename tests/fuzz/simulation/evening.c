#include "tests/fuzz/simulation/evening.h"

#include <string.h>

#include "tests/fuzz/simulation/script.h"
#include "tests/fuzz/support/forms.h"
#include "tests/fuzz/support/invention.h"

enum {
    ACTS = 120,
    LAST_WAITS_MAX = 2000, /* each of a no-show's time, or of a few seconds' play */
};

#define ONE_OF(...) invent_word(&rng, (const char *const[]){__VA_ARGS__, NULL})
#define ANY_NAME ONE_OF("ada", "bob", "cy", "dee", "ada", "b0b")

static struct rng rng;
static int identities, tournaments;

static bool one_in(int count)
{
    return rng_below(&rng, count) == 0;
}

static const struct model *model_of(int guest)
{
    return &logbook.stage.guests[guest].model;
}

static const struct tournament_info *tournament(void)
{
    return model_tournament(model_of(HOST));
}

static enum tournament_state state(void)
{
    return tournament() ? tournament()->state : TOURNAMENT_NONE;
}

/* Two organisers' requests can be on their way together. */
static int an_organiser(void)
{
    return logbook.visitors[0].is_organiser && one_in(2) && script_greet(0, true) ? 0 : HOST;
}

static const struct organiser_info *ask_for_lists(void)
{
    script_cue('>', HOST, "{'type':'get_organiser'}");
    return &model_latest(model_of(HOST), REPLY_ORGANISER)->organiser;
}

/* Each act gets a guest who has been let in. */

static void run_tournament(int guest)
{
    if (state() == TOURNAMENT_NONE || (state() == TOURNAMENT_FINISHED && one_in(8))) {
        const char *format =
            ONE_OF("single", "single", "double", "round_robin", "arena", "swiss", "groups");
        const char *setting = ONE_OF("'first_to':1", "'first_to':1", "'first_to':1", "'first_to':2",
                                     "'first_to':2", "'gravity':false", "'mode':'endless'");
        const char *bronze = ONE_OF("true", "false");
        tournaments++;
        script_cue('>', an_organiser(),
                   "{'type':'tournament_create','name':'Cup %d','format':'%s','bronze':%s,"
                   "'groups':%d,'advance':2,'final_first_to':%d,"
                   "'minutes':1,'no_show':%d,'settings':{'sudden_death':1,%s}}",
                   tournaments, format, bronze, 1 + tournaments % 3 / 2, 1 + one_in(3),
                   NO_SHOW_SECONDS, setting);
    } else if (state() == TOURNAMENT_OPEN && tournament()->entrant_count >= 2) {
        const bool takes_bots = tournament()->settings.mode == MODE_VERSUS &&
                                tournament()->settings.gravity && tournament()->entrant_count < 6;
        const bool adds_bots = takes_bots && one_in(24);
        script_cue('>', an_organiser(), "{'type':'tournament_%s','level':1,'count':2}",
                   adds_bots ? "add_bots" : "start");
    } else if (state() == TOURNAMENT_OPEN) {
        for (guest = 0; guest < HOST; guest++) {
            if (!one_in(6) && script_greet(guest, true)) {
                script_cue('>', guest, "{'type':'tournament_enter','entered':true}");
            }
        }
    } else if (one_in(4)) {
        script_cue('>', guest, "{'type':'tournament_enter','entered':true}");
    }
}

static void get_ready(int guest)
{
    script_do('y', guest, 0);
    if (one_in(2)) {
        script_do('t', guest, TICKS_PER_SECOND); /* for any countdown */
    }
}

static void top_out(int guest)
{
    for (int tries = 0; tries < HOST && !model_is_playing(model_of(guest)); tries++) {
        guest = (guest + 1) % HOST;
    }
    if (model_is_playing(model_of(guest)) && script_greet(guest, true)) {
        script_cue('k', guest, "%s", one_in(5) ? "j" : "jjjjjjjjjjjjjjj");
        script_do('t', 0, !one_in(4));
    }
}

static void tick(int guest)
{
    script_do('t', guest, one_in(2) ? REST_MS * TICKS_PER_SECOND / 1000 : 1 + rng_below(&rng, 70));
}

static void jump(int guest)
{
    static const int lengths[] = {100, 1001, 2001, 4001, 4001, 4001, 4001, 10001, 31000};
    script_do('j', guest, lengths[rng_below(&rng, COUNT_OF(lengths))]);
}

static void play_casually(int guest)
{
    for (int player = guest; player < min_int(guest + 3, HOST); player++) {
        if (script_greet(player, true) && (!model_room(model_of(player)) || one_in(6))) {
            script_cue('>', player, "{'type':'join','room':'main','role':'player'}");
        }
    }
}

static void throw_party(int guest)
{
    script_cue('>', an_organiser(),
               "{'type':'configure','room':'main','settings':{%s,'seconds':10}}",
               ONE_OF("'mode':'party'", "'mode':'boss'", "'mode':'versus','help':true",
                      "'mode':'versus','help':false"));
    play_casually(guest);
    for (int player = guest; player < min_int(guest + 3, HOST); player++) {
        script_do('y', player, 0);
    }
    for (int part = rng_below(&rng, 5); part > 0; part--) { /* four outlast a round */
        top_out(guest);
        script_do('t', guest, 4 * TICKS_PER_SECOND);
    }
}

static void report(int guest)
{
    (void)guest;
    const int organiser = an_organiser();
    if (tournament() && tournament()->match_count > 0) {
        const int count = tournament()->match_count;
        const struct match_info *match = &tournament()->matches[rng_below(&rng, count)];
        match -= match > tournament()->matches && !match->winner && one_in(2); /* a correction */
        const char *winner = match->players[one_in(2)];
        script_cue('>', organiser, "{'type':'tournament_%s','match':%d,'winner':'%s'}",
                   one_in(8) ? "forfeit" : "report", match->id, winner ? winner : "ada");
    }
}

static void upset(int guest)
{
    const char *type = ONE_OF("tournament_cancel", "tournament_remove", "release_name",
                              "release_name", "remove_name", "tournament_enter", "leave", "abort");
    const char *name = ANY_NAME;
    script_cue('>', one_in(3) ? guest : an_organiser(), "{'type':'%s','name':'%s','entered':false}",
               type, name);
}

static void ban_or_unban(int guest)
{
    const struct organiser_info *lists = ask_for_lists();
    const struct guest_info *person = &lists->people[rng_below(&rng, lists->people_count)];
    if (lists->ban_count > 0 && one_in(2)) {
        script_cue('>', HOST, "{'type':'unban','ban':%d}",
                   lists->bans[guest % lists->ban_count].ban);
    } else if (!person->organiser && !just_bans_await_answer()) {
        script_cue('>', HOST, "{'type':'ban','id':%d,'by_address':%s}", person->id,
                   one_in(4) ? "true" : "false");
        script_cue('>', HOST, "{'type':'confirm'}");
    }
}

static void change_machines(int guest)
{
    logbook.visitors[guest].identity = ++identities;
    logbook.stage.guests[guest].token[0] = '\0';
    just_bans_forget_identity(guest);
}

static void lose_link(int guest)
{
    script_do(one_in(4) ? 'e' : 'x', guest, 0);
    if (one_in(6) && logbook.visitors[guest].identity) { /* and come from another machine */
        script_do('x', guest, 0);
        change_machines(guest);
    }
}

/* A member sets a PIN, and later tries it from another machine, on their own name or anybody's. */
static void prove_a_name(int guest)
{
    script_cue('>', guest, "{'type':'set_pin','pin':'100%d'}", guest);
    script_do('x', guest, 0);
    if (logbook.visitors[guest].identity) {
        change_machines(guest);
    }
    if (script_greet(guest, false)) {
        script_cue('>', guest, "{'type':'claim','name':'%s','pin':'100%d'}",
                   one_in(3) ? ANY_NAME : logbook.visitors[guest].name, guest);
    }
}

static void change_members(int guest)
{
    const char *type = ONE_OF("rename_member", "rename_member", "merge_members", "recognise");
    const char *name = ANY_NAME;
    const char *to = ONE_OF("ada", "bob", "fay", "gus");
    script_cue('>', guest, "{'type':'claim','name':'%s'}", name);
    script_cue('>', an_organiser(), "{'type':'%s','name':'%s','to':'%s'}", type, name, to);
}

/* Any request of the product's own table, but for those that other acts make within bounds. */
static void say_anything(int guest)
{
    static const char *const bounded[] = {
        "hello", "ban", "unban", "add_bot", "tournament_create", "tournament_add_bots", NULL};
    cJSON *message = invent_message(&rng, forms_of_requests());
    const bool is_bounded = names_find(bounded, json_member(message, "type")->valuestring) >= 0;
    struct buffer text = {0};
    json_print_and_delete(message, &text);
    if (!is_bounded) {
        script_cue('>', guest, "%s", text.bytes);
    }
    buffer_free(&text);
}

static void add_bot(int guest)
{
    if (one_in(3)) {
        script_cue('>', guest, "{'type':'add_bot','level':1}");
    }
}

static void hold_jobs(int guest)
{
    script_do('h', guest, 0);
}

/* A round ends while a step that may undo its match is still on its way to the disk. */
static void cross_a_round(int guest)
{
    get_ready(guest);
    if (!logbook.stage.threads_held) {
        hold_jobs(guest);
    }
    if (one_in(4)) {
        upset(guest);
    } else {
        report(guest);
    }
    top_out(guest);
    if (one_in(2)) {
        hold_jobs(guest);
    }
}

static void advance_job(int guest)
{
    script_do('w', guest, rng_below(&rng, 3));
}

static void fill_or_mend_disk(int guest)
{
    const char verb = one_in(2) ? 'f' : 'm';
    script_do(verb, guest, rng_below(&rng, 1 << rng_below(&rng, 6)));
    ask_for_lists();
}

static void restart(int guest)
{
    (void)guest;
    const bool kills = !one_in(3);
    const int changes = rng_below(&rng, 1 << rng_below(&rng, 6));
    script_restart(kills, changes, one_in(5));
}

// clang-format off
static const struct act {
    void (*run)(int guest);
    int weight;
    bool is_optional; /* each seed leaves some of these out, so that the rest go deeper */
} acts[] = {
    {run_tournament, 14},
    {get_ready, 14},
    {top_out, 14},
    {tick, 5},
    {jump, 8},
    {play_casually, 4, true},
    {throw_party, 3, true},
    {report, 8, true},
    {upset, 3, true},
    {ban_or_unban, 3, true},
    {lose_link, 4, true},
    {prove_a_name, 2, true},
    {change_members, 1, true},
    {say_anything, 16, true},
    {add_bot, 1, true},
    {hold_jobs, 8, true},
    {advance_job, 12, true},
    {fill_or_mend_disk, 3, true},
    {restart, 2, true},
    {cross_a_round, 5, true},
};
// clang-format on

static void act(const int weights[COUNT_OF(acts)], int total)
{
    int chosen = 0;
    for (int draw = rng_below(&rng, total); (draw -= weights[chosen]) >= 0;) {
        chosen++;
    }
    const int guest = rng_below(&rng, HOST);
    if (script_greet(guest, one_in(2))) {
        acts[chosen].run(guest);
    }
}

static bool a_match_is_in_play(void)
{
    script_cue('>', HOST, "{'type':'list_rooms'}");
    const struct reply *list = model_latest(model_of(HOST), REPLY_ROOMS);
    bool in_play = false;
    for (int i = 0; i < list->rooms.count; i++) {
        in_play |= list->rooms.rooms[i].match && strcmp(list->rooms.rooms[i].state, "waiting") != 0;
    }
    return in_play;
}

static void lift_every_hold(void)
{
    script_do('j', 0, 10 * 1000); /* for the host's allowance of requests */
    for (const struct organiser_info *lists = NULL; (lists = ask_for_lists())->ban_count > 0;) {
        script_cue('>', HOST, "{'type':'unban','ban':%d}", lists->bans[0].ban);
    }
    script_cue('>', HOST, "{'type':'hold','held':false}");
    for (int i = 0; tournament() && i < tournament()->match_count; i++) {
        if (tournament()->matches[i].room) {
            script_cue('>', HOST, "{'type':'hold','held':false,'room':'%s'}",
                       tournament()->matches[i].room);
        }
    }
}

/* Every tournament ends, even if everyone presses Ready and walks away. */
static void walk_away(void)
{
    script_calm();
    lift_every_hold();
    script_do('y', 0, 0);
    for (int guest = 0; guest < HOST; guest++) {
        const struct room_info *room = model_room(model_of(guest));
        if (!room || !room->match || one_in(4)) {
            script_do('x', guest, 0);
        }
    }
    for (int waits = 0; state() == TOURNAMENT_RUNNING; waits++) {
        FUZZ_REQUIRE(waits < LAST_WAITS_MAX, "a tournament never ends");
        script_do('j', 0, NO_SHOW_SECONDS * 1000 + 1);
        script_do('t', 0, a_match_is_in_play() ? 5 * TICKS_PER_SECOND : 0);
    }
}

void evening_play(uint64_t seed, bool shows)
{
    static const char *const names[HOST] = {"ada", "bob", "cy", "dee", "eve"};
    rng = (struct rng){rng_mix(seed)};
    for (int guest = 0; guest < HOST; guest++) {
        logbook.visitors[guest].name = one_in(3) ? ANY_NAME : names[guest];
        logbook.visitors[guest].identity = one_in(5) ? 0 : ++identities;
    }
    logbook.visitors[0].is_organiser = one_in(2);
    logbook.visitors[HOST] = (struct visitor){.name = "host", .is_organiser = true};
    int weights[COUNT_OF(acts)];
    int total = 0;
    for (int i = 0; i < COUNT_OF(acts); i++) {
        weights[i] = acts[i].is_optional && one_in(3) ? 0 : acts[i].weight;
        total += weights[i];
    }
    script_begin(seed, ONE_OF("", "", "C", "P"), shows);
    for (int count = 0; count < ACTS; count++) {
        act(weights, total);
    }
    walk_away();
    script_end();
}
