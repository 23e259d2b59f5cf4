#include "server/tournament/tournament_update.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "server/records/past_events.h"
#include "server/room/round.h"
#include "server/tournament/outlook.h"

enum {
    SMALL_BYTES = 20 * 1024, /* up to about 32 entrants: cheap enough to send in mid-round */
    LARGE_INTERVAL_MS = 1000,
    CLOCK_FRESH_MS = 500, /* for which the time left in a message that was made earlier will do */
};

/* As each format's assess() has them. */
static const struct {
    int32_t count;
    enum sentence names[TIE_BREAKS_MAX];
} tie_breaks[FORMAT_COUNT] = {
    [FORMAT_ROUND_ROBIN] = {2, {SAY_tie_break_head_to_head, SAY_tie_break_rounds}},
    [FORMAT_ARENA] = {1, {SAY_tie_break_rounds}},
    [FORMAT_SWISS] = {2, {SAY_tie_break_buchholz, SAY_tie_break_rounds}},
    [FORMAT_GROUPS] = {2, {SAY_tie_break_head_to_head, SAY_tie_break_rounds}},
};

struct lists {
    struct entrant_info entrants[ENTRANTS_MAX];
    struct match_info matches[LISTED_MATCHES_MAX];
    char stages[LISTED_MATCHES_MAX][STAGE_SIZE];
    struct outlook outlook;
    struct match_info up_next[UP_NEXT_MAX];
    struct words contenders[UP_NEXT_MAX][2];
};

struct match_info tournament_update_describe_match(const struct match_rooms *matches,
                                                   const struct pairing *pairing,
                                                   char stage[STAGE_SIZE])
{
    const struct contest *contest = matches->contest;
    const struct match_room *open =
        pairing->state == PAIRING_DUE ? match_rooms_find(matches, pairing->id) : NULL;
    copy_text(stage, STAGE_SIZE, tournament_stage(contest->bracket, pairing).text);
    return (struct match_info){
        .id = pairing->id,
        .bracket = pairing->bracket,
        .round = pairing->round,
        .number = pairing->number,
        .group = pairing->group,
        .first_to = pairing->first_to,
        .tree = pairing->column && pairing->bracket != BRACKET_FINAL ? pairing->bracket
                                                                     : BRACKET_WINNERS,
        .column = pairing->column,
        .slots = pairing->slots,
        .stage = stage,
        .players = {contest_name(contest, pairing->players[0]),
                    contest_name(contest, pairing->players[1])},
        .wins = {pairing->wins[0], pairing->wins[1]},
        .winner = contest_name(contest, pairing->winner),
        .room = open ? open->room->name : NULL,
        .next = pairing->next,
        .awarded = pairing->awarded != AWARD_NONE,
        .award = pairing->awarded,
    };
}

static void list_entrants(const struct outlook *outlook, struct entrant_info *entrants)
{
    const struct contest *contest = outlook->contest;
    struct table_row table[ENTRANTS_MAX];
    if (contest->bracket) {
        tournament_rank(contest->bracket, table);
    }
    const enum tournament_format format = contest->terms.rules.format;
    for (int32_t i = 0; i < contest->entrant_count; i++) {
        const int32_t entrant = contest->bracket ? table[i].entrant : i;
        const struct person *person = contest->entrants[entrant].person;
        struct entrant_info *info = &entrants[i];
        *info = (struct entrant_info){.name = person->name, .bot = person_is_bot(person)};
        info->match = outlook->next[entrant] ? outlook->next[entrant]->id : 0;
        info->outlook = info->bot ? (struct phrase){0} : outlook_of(outlook, entrant);
        if (contest->bracket) {
            const struct entrant_record *record = tournament_record(contest->bracket, entrant);
            info->seed = entrant + 1;
            info->points.given = tie_breaks[format].count > 0;
            info->group = record->group;
            info->group_place = table[i].group_place;
            info->points.value = record->points;
            info->place = record->place;
            info->wins = record->wins;
            info->losses = record->losses;
            info->withdrawn = record->withdrawn;
            info->absent = record->withdrawn && contest_is_absent(contest, entrant);
            info->tie_break_count = tie_breaks[format].count;
            memcpy(info->tie_breaks, table[i].tie_breaks, sizeof info->tie_breaks);
        }
    }
}

/* If they do not all fit, the list has every match that is due, and as many others as it can. Those
 * start a little before the first that is due, unless that leaves out the last. */
static int32_t list_matches(const struct match_rooms *matches, struct lists *lists)
{
    const struct tournament *pairing = matches->contest->bracket;
    const int32_t total = tournament_match_count(pairing);
    int32_t first_due = total;
    int32_t last_due = 0;
    int32_t places_for_others = LISTED_MATCHES_MAX;
    for (int32_t id = 1; id <= total; id++) {
        if (tournament_find_pairing(pairing, id)->state == PAIRING_DUE) {
            first_due = min_int(first_due, id);
            last_due = id;
            places_for_others--;
        }
    }
    const int32_t wanted = max_int(first_due - ENTRANTS_MAX / 2, last_due - places_for_others + 1);
    const int32_t first_other = min_int(wanted, total - LISTED_MATCHES_MAX + 1);
    int32_t count = 0;
    for (int32_t id = 1; id <= total && count < LISTED_MATCHES_MAX; id++) {
        const struct pairing *match = tournament_find_pairing(pairing, id);
        if (match->state == PAIRING_DUE || (id >= first_other && places_for_others-- > 0)) {
            lists->matches[count] =
                tournament_update_describe_match(matches, match, lists->stages[count]);
            count++;
        }
    }
    return count;
}

/* The first of the listed matches that have no room yet, and whose contenders are known. */
static int32_t list_up_next(struct lists *lists, int32_t match_count)
{
    int32_t count = 0;
    for (int32_t i = 0; i < match_count && count < UP_NEXT_MAX; i++) {
        struct match_info match = lists->matches[i];
        if (match_is_decided(&match) || match.room || (!match.players[0] && !match.players[1])) {
            continue;
        }
        const struct pairing *pairing =
            tournament_find_pairing(lists->outlook.contest->bracket, match.id);
        for (int side = 0; side < 2; side++) {
            const char *names[2] = {"", ""};
            const bool is_open = outlook_contenders(&lists->outlook, pairing, side, names) == 2;
            lists->contenders[count][side] =
                words_of("%s%s%s", names[0], is_open ? " / " : "", names[1]);
            match.players[side] = lists->contenders[count][side].text;
        }
        if (match.players[0][0] && match.players[1][0]) {
            lists->up_next[count++] = match;
        }
    }
    return count;
}

/* All but the matches. */
static struct tournament_info describe(const struct match_rooms *matches, struct lists *lists)
{
    const struct contest *contest = matches->contest;
    outlook_init(&lists->outlook, contest);
    list_entrants(&lists->outlook, lists->entrants);
    struct tournament_info info = {
        .name = contest->name,
        .format = format_names[contest->terms.rules.format],
        .format_name = contest_format_name(contest->terms.rules.format),
        .takes_entries = contest_takes_entries(contest),
        .up_next = lists->up_next,
        .champion = lists->outlook.champion ? lists->outlook.champion->name : NULL,
        .outlook = contest->exists ? outlook_of(&lists->outlook, NO_ENTRANT) : (struct phrase){0},
        .state = contest_state(contest),
        .entrants = lists->entrants,
        .entrant_count = contest->entrant_count,
        .matches = lists->matches,
        .settings = contest->exists ? contest->terms.settings : settings_default(),
        .tie_break_count = tie_breaks[contest->terms.rules.format].count,
        .held = contest_state(contest) == TOURNAMENT_RUNNING && matches->rooms->starts_blocked,
        .bronze = contest->terms.rules.bronze,
    };
    for (int i = 0; i < info.tie_break_count; i++) {
        info.tie_breaks[i].sentence = tie_breaks[contest->terms.rules.format].names[i];
    }
    return info;
}

static void make_line(struct tournament_update *update)
{
    const struct contest *contest = update->matches->contest;
    struct lists *lists = must_alloc(1, sizeof *lists);
    struct tournament_info info = describe(update->matches, lists);
    if (contest->bracket) {
        info.match_count = list_matches(update->matches, lists);
        info.up_next_count = list_up_next(lists, info.match_count);
        info.match_total = tournament_match_count(contest->bracket);
    }
    if (info.state == TOURNAMENT_RUNNING && contest->terms.rules.format == FORMAT_ARENA) {
        const int64_t left = (int64_t)contest->terms.minutes * 60 * 1000 - contest->running_ms;
        info.ends_in_ms = SOME(left > 0 ? (int32_t)left : 0);
    }
    reply_encode(&(struct reply){.type = REPLY_TOURNAMENT, .tournament = info},
                 topic_renew(&update->topic));
    free(lists);
}

/* A match that was started afresh has only its last rounds. */
static void add_replays(const struct contest *contest, struct match_info *matches, int32_t count,
                        struct message_memory *memory)
{
    int32_t *wanted = message_memory_alloc(memory, (size_t)count, sizeof *wanted);
    const char ***firsts = message_memory_alloc(memory, (size_t)count, sizeof *firsts);
    for (int32_t i = 0; i < count; i++) {
        wanted[i] = matches[i].wins[0] + matches[i].wins[1];
        firsts[i] = message_memory_alloc(memory, (size_t)wanted[i] + 1, sizeof *firsts[i]);
        firsts[i] += wanted[i];
    }
    for (int32_t i = contest->round_count - 1; i >= 0; i--) {
        const int32_t at = contest->rounds[i].match - 1;
        if (at < count && wanted[at]-- > 0 && contest->rounds[i].replay[0]) {
            *--firsts[at] = contest->rounds[i].replay;
            matches[at].replays = firsts[at];
            matches[at].replay_count++;
        }
    }
}

void tournament_update_keep(const struct match_rooms *matches)
{
    const struct contest *contest = matches->contest;
    const int32_t count = tournament_match_count(contest->bracket);
    struct message_memory memory = {0};
    struct match_info *all = message_memory_alloc(&memory, (size_t)count + 1, sizeof *all);
    char(*stages)[STAGE_SIZE] = message_memory_alloc(&memory, (size_t)count + 1, sizeof *stages);
    for (int32_t i = 0; i < count; i++) {
        all[i] = tournament_update_describe_match(
            matches, tournament_find_pairing(contest->bracket, i + 1), stages[i]);
    }
    add_replays(contest, all, count, &memory);
    struct tournament_info info =
        describe(matches, message_memory_alloc(&memory, 1, sizeof(struct lists)));
    info.matches = all;
    info.match_count = info.match_total = count;
    info.key = contest->terms.key;
    past_events_add(matches->rooms->archive, &info);
    message_memory_free(&memory);
}

const struct buffer *tournament_update_read(struct tournament_update *update, struct person *reader)
{
    struct topic *topic = &update->topic;
    const bool clock_is_stale = contest_is_open_arena(update->matches->contest) &&
                                topic->clock->now - topic->made_at > CLOCK_FRESH_MS;
    if (!topic->line || topic_is_due(topic, 0) || clock_is_stale) {
        make_line(update);
    }
    if (reader) {
        topic_subscribe(topic, &reader->visit.tournament, &reader->peer, topic->version);
    }
    return &topic->line->text;
}

static bool is_in_play(const struct peer *peer)
{
    return member_is_in_play(peer->person->member);
}

static bool is_large(const struct topic *topic)
{
    return topic->line && topic->line->text.length > SMALL_BYTES;
}

void tournament_update_flush(struct tournament_update *update)
{
    struct topic *topic = &update->topic;
    if (topic_is_due(topic, is_large(topic) ? LARGE_INTERVAL_MS + 1 : 0)) {
        make_line(update);
    }
    if (topic->line) {
        topic_share(topic, INT_MAX, is_large(topic) ? is_in_play : NULL);
    }
}
