/* Runs one tournament after another, in each format by turns, and meanwhile uses the organiser's
 * other powers on the storm. Its orders may cross with what others do, so they may be refused. But
 * rounds or matches must keep being decided, and each tournament must finish with a winner. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/game/rng.h"
#include "tests/soak/caller.h"
#include "tests/soak/part.h"
#include "tests/soak/storm.h"

enum {
    BEATS_PER_ORDER = BEATS_PER_SECOND / 2,
    TOURNAMENT_BEATS_MAX = 10 * PATIENCE_BEATS,
    ENTRY_BEATS = 2 * BEATS_PER_SECOND, /* for which the storm may enter */
    BANS_KEPT = 2,
    TARGET_ROOMS = 4,
};

struct organiser {
    struct caller caller;
    struct rng rng;
    struct buffer key;
    struct reply tournament; /* the last */
    int finished;            /* tournaments */
    int beats;               /* since the last of those */
    int decided;             /* its matches and rounds: one match can outlast our patience */
    bool wants_survey;
};

static int roll(struct organiser *organiser, int bound)
{
    return rng_below(&organiser->rng, bound);
}

static void order(struct organiser *organiser, struct request request)
{
    caller_send(&organiser->caller, request);
}

/* The first is for the steady entrants alone, so that even a short soak sees one finish. */
static bool is_open_to_all(const struct organiser *organiser)
{
    return organiser->finished > 0;
}

static void name_current(const struct organiser *organiser, char name[NAME_BYTES_MAX + 1])
{
    snprintf(name, NAME_BYTES_MAX + 1, "%s %d", is_open_to_all(organiser) ? OPEN_TO_ALL : "closed",
             organiser->finished + 1);
}

static bool is_current(const struct organiser *organiser, const struct tournament_info *tournament)
{
    char name[NAME_BYTES_MAX + 1];
    name_current(organiser, name);
    return tournament->state != TOURNAMENT_NONE && strcmp(tournament->name, name) == 0;
}

static void create(struct organiser *organiser)
{
    const enum tournament_format format = organiser->finished % FORMAT_COUNT;
    const bool open = is_open_to_all(organiser);
    char name[NAME_BYTES_MAX + 1];
    name_current(organiser, name);
    struct settings settings = settings_default();
    settings.first_to = open && format == FORMAT_SINGLE ? 2 : 1;
    settings.sudden_death = 2;
    order(organiser,
          (struct request){
              REQUEST_TOURNAMENT_CREATE,
              .tournament_create = {
                  .name = name,
                  .format = format,
                  .settings = {1U << SETTING_FIRST_TO | 1U << SETTING_SUDDEN_DEATH, settings},
                  .bronze = format == FORMAT_SINGLE,
                  .minutes = format == FORMAT_ARENA,
                  .groups = 1,
                  .advance = 2,
                  .no_show = 3}});
    if (open) {
        order(organiser,
              (struct request){REQUEST_TOURNAMENT_ADD_BOTS, .tournament_add_bots = {1, 1}});
    }
}

/* Awards a match, or corrects its result, or only asks what that would undo. */
static void overrule(struct organiser *organiser, const struct tournament_info *tournament)
{
    const struct match_info *match = &tournament->matches[roll(organiser, tournament->match_count)];
    const char *winner = match->players[roll(organiser, 2)];
    if (winner) {
        order(organiser,
              (struct request){REQUEST_TOURNAMENT_REPORT,
                               .tournament_report = {match->id, winner, roll(organiser, 2)}});
    }
}

static void run_tournament(struct organiser *organiser)
{
    const struct tournament_info *tournament = &organiser->tournament.tournament;
    if (!is_current(organiser, tournament)) {
        create(organiser);
    } else if (tournament->state == TOURNAMENT_OPEN) {
        if (tournament->entrant_count >= STEADY_ENTRANTS &&
            (!is_open_to_all(organiser) || organiser->beats >= ENTRY_BEATS)) {
            order(organiser,
                  (struct request){REQUEST_TOURNAMENT_START,
                                   .tournament_start = {roll(organiser, SEEDING_ENTRY + 1)}});
        }
    } else if (is_open_to_all(organiser) && tournament->match_count > 0 &&
               roll(organiser, 40) == 0) {
        overrule(organiser, tournament);
    }
}

static void follow_tournament(struct organiser *organiser, const struct tournament_info *tournament)
{
    struct subject *subject = organiser->caller.subject;
    int matches = 0;
    int rounds = 0;
    for (int i = 0; i < tournament->match_count; i++) {
        const struct match_info *match = &tournament->matches[i];
        matches += match->winner != NULL;
        rounds += match->wins[0] + match->wins[1];
    }
    if (matches + rounds != organiser->decided) {
        organiser->decided = matches + rounds;
        caller_await(&organiser->caller, "a round or a match to be decided");
    }
    if (tournament->state == TOURNAMENT_FINISHED) {
        SOAK_REQUIRE(subject, matches > 0 && tournament->entrants[0].place == 1,
                     "\"%s\" has finished without a winner", tournament->name);
        subject->happenings
            ->counts[SAW_TOURNAMENT + names_find(format_names, tournament->format)]++;
        organiser->finished++;
        organiser->beats = 0;
    }
}

/* It never bans by address, as everyone shares one. */
static void keep_order(struct organiser *organiser, const struct guest_info *guest)
{
    char room[16];
    snprintf(room, sizeof room, "room %d", 1 + roll(organiser, TARGET_ROOMS));
    const struct request orders[] = {
        {REQUEST_ANNOUNCE, .announce = {"pizza in five minutes"}},
        {REQUEST_BAN, .ban = {guest->id}},
        {REQUEST_MUTE, .mute = {guest->id, !guest->muted}},
        {REQUEST_HIDE_CHAT, .hide_chat = {roll(organiser, 2)}},
        {REQUEST_HOLD, .room = room, .hold = {roll(organiser, 3) == 0}},
        {REQUEST_KEEP_ROOM, .room = room, .keep_room = {roll(organiser, 2)}},
        {REQUEST_ABORT, .room = room},
        {REQUEST_RELEASE_NAME, .release_name = {guest->name}},
        {REQUEST_REMOVE_NAME, .remove_name = {guest->name}},
    };
    order(organiser, orders[roll(organiser, COUNT_OF(orders))]);
}

static void survey(struct organiser *organiser, const struct organiser_info *info)
{
    SOAK_REQUIRE(organiser->caller.subject, !info->trouble, "the event is not saved: %s",
                 info->trouble);
    const struct guest_info *guest = &info->people[roll(organiser, info->people_count)];
    if (info->ban_count > BANS_KEPT) {
        order(organiser, (struct request){REQUEST_UNBAN, .unban = {info->bans[0].ban}});
    } else if (strncmp(guest->name, ROWDY_NAME, strlen(ROWDY_NAME)) == 0) {
        keep_order(organiser, guest);
    }
}

static void hear(struct caller *caller, struct reply *reply)
{
    struct organiser *organiser = CONTAINER_OF(caller, struct organiser, caller);
    if (reply->type == REPLY_TOURNAMENT && is_current(organiser, &reply->tournament)) {
        follow_tournament(organiser, &reply->tournament);
        reply_free(&organiser->tournament);
        organiser->tournament = *reply;
        reply->memory = (struct message_memory){0};
    } else if (reply->type == REPLY_ORGANISER && organiser->wants_survey) {
        organiser->wants_survey = false; /* each order is answered with another */
        survey(organiser, &reply->organiser);
    } else if (reply->type == REPLY_ERROR) {
        SOAK_REQUIRE(caller->subject, reply->error.code != ERROR_UNAVAILABLE,
                     "the organiser is told: %s", reply->error.message);
    }
}

static void *start(struct subject *subject, uint64_t seed)
{
    struct organiser *organiser = must_alloc(1, sizeof *organiser);
    organiser->rng.state = seed;
    subject_read(subject, "organiser.key", &organiser->key);
    buffer_truncate(&organiser->key, strcspn(organiser->key.bytes, "\n"));
    organiser->caller = (struct caller){
        .subject = subject, .hear = hear, .manner.organiser_key = organiser->key.bytes};
    caller_dial(&organiser->caller, "host", false);
    return organiser;
}

static void beat(void *state)
{
    struct organiser *organiser = state;
    caller_require_served(&organiser->caller);
    SOAK_REQUIRE(organiser->caller.subject, organiser->beats < TOURNAMENT_BEATS_MAX,
                 "tournament %d does not finish", organiser->finished + 1);
    if (organiser->beats++ % BEATS_PER_ORDER == 0) {
        run_tournament(organiser);
        organiser->wants_survey = true;
        order(organiser, (struct request){.type = REQUEST_GET_ORGANISER});
    }
}

static void stop(void *state)
{
    struct organiser *organiser = state;
    caller_cut(&organiser->caller);
    reply_free(&organiser->tournament);
    buffer_free(&organiser->key);
    free(organiser);
}

const struct part organiser_part = {start, beat, stop};
