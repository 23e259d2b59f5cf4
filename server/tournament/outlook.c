#include "server/tournament/outlook.h"
#include "server/support/limits.h"

/* A round robin has tens of thousands of matches, so it stops once everybody has one. */
void outlook_init(struct outlook *outlook, const struct contest *contest)
{
    *outlook = (struct outlook){.contest = contest, .champion = contest_champion(contest)};
    const int32_t total = contest->bracket ? tournament_match_count(contest->bracket) : 0;
    int32_t waiting = 0;
    for (int32_t entrant = 0; total > 0 && entrant < contest->entrant_count; entrant++) {
        outlook->next[entrant] = tournament_due_match(contest->bracket, entrant);
        waiting +=
            !outlook->next[entrant] && !tournament_record(contest->bracket, entrant)->withdrawn;
    }
    for (int32_t id = 1; id <= total && (waiting > 0 || id < COUNT_OF(outlook->feeders)); id++) {
        const struct pairing *match = tournament_find_pairing(contest->bracket, id);
        const int slot = match->next % COUNT_OF(outlook->feeders);
        if (match->next && match->state != PAIRING_DECIDED && !outlook->feeders[slot]) {
            outlook->feeders[slot] = match;
        }
        for (int side = 0; side < 2 && match->state == PAIRING_LATER; side++) {
            if (match->players[side] != NO_ENTRANT && !outlook->next[match->players[side]]) {
                outlook->next[match->players[side]] = match;
                waiting -= !tournament_record(contest->bracket, match->players[side])->withdrawn;
            }
        }
    }
}

int outlook_contenders(const struct outlook *outlook, const struct pairing *match, int side,
                       const char *names[2])
{
    const struct contest *contest = outlook->contest;
    if (match->players[side] != NO_ENTRANT) {
        names[0] = contest_name(contest, match->players[side]);
        return 1;
    }
    const struct pairing *feeder = outlook->feeders[match->id % COUNT_OF(outlook->feeders)];
    if (!feeder || feeder->players[0] == NO_ENTRANT || feeder->players[1] == NO_ENTRANT) {
        return 0;
    }
    names[0] = contest_name(contest, feeder->players[0]);
    names[1] = contest_name(contest, feeder->players[1]);
    return 2;
}

static struct phrase next_match(const struct outlook *outlook, int32_t entrant)
{
    const struct pairing *match = outlook->next[entrant];
    const struct words stage = tournament_stage(outlook->contest->bracket, match);
    const char *rivals[2] = {NULL};
    const enum sentence by_rivals[] = {
        SAY_opponent_unknown, match->state == PAIRING_DUE ? SAY_you_play_now : SAY_you_play_next,
        SAY_you_play_either};
    const int count = outlook_contenders(outlook, match, match->players[0] == entrant, rivals);
    return phrase_make(by_rivals[count],
                       (const char *[]){ENGLISH(stage.text), rivals[0], rivals[1], NULL});
}

static bool is_in_last_round(const struct tournament *bracket, int32_t entrant)
{
    const struct pairing *last = tournament_find_pairing(bracket, tournament_match_count(bracket));
    for (int32_t id = last->id; id > last->id - last->number; id--) {
        const int32_t *players = tournament_find_pairing(bracket, id)->players;
        if (players[0] == entrant || players[1] == entrant) {
            return true;
        }
    }
    return false;
}

static struct phrase for_onlooker(const struct contest *contest)
{
    if (contest_takes_entries(contest)) {
        return PHRASE(entries_open);
    }
    if (!contest->bracket) {
        return PHRASE(entries_are_closed);
    }
    const bool is_ending =
        contest->terms.rules.format == FORMAT_ARENA && !contest_is_open_arena(contest);
    return is_ending ? PHRASE(playing_out) : PHRASE(under_way);
}

struct phrase outlook_of(const struct outlook *outlook, int32_t entrant)
{
    const struct contest *contest = outlook->contest;
    const struct person *champion = outlook->champion;
    if (entrant == NO_ENTRANT && champion) {
        return PHRASE(champion, champion->name);
    }
    if (entrant == NO_ENTRANT) {
        return for_onlooker(contest);
    }
    if (!contest->bracket) {
        return PHRASE(you_are_in);
    }
    const struct entrant_record *record = tournament_record(contest->bracket, entrant);
    const struct words place = figure_place(record->place);
    if (champion) {
        return record->place == 1 ? PHRASE(you_are_champion)
                                  : PHRASE(champion_and_you, champion->name, ENGLISH(place.text));
    }
    if (record->withdrawn && contest_is_absent(contest, entrant)) {
        return contest_takes_entries(contest) ? PHRASE(you_may_return, NUMBER(NO_SHOWS_MAX))
                                              : PHRASE(you_missed_too_many, NUMBER(NO_SHOWS_MAX));
    }
    if (record->withdrawn) {
        return contest_takes_entries(contest) ? PHRASE(entries_open) : PHRASE(you_withdrew);
    }
    if (outlook->next[entrant]) {
        return next_match(outlook, entrant);
    }
    if (contest->terms.rules.format == FORMAT_ARENA) {
        return contest_is_open_arena(contest) ? PHRASE(awaiting_opponent) : PHRASE(playing_out);
    }
    if (contest->terms.rules.format == FORMAT_SWISS) {
        return is_in_last_round(contest->bracket, entrant) ? PHRASE(awaiting_stage)
                                                           : PHRASE(you_have_bye);
    }
    if (record->group && !record->place) {
        return PHRASE(awaiting_groups, NUMBER(contest->terms.rules.advance));
    }
    return record->place ? PHRASE(you_are_out, ENGLISH(place.text)) : PHRASE(no_match_to_come);
}
