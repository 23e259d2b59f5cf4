#include "server/tournament/match_rooms.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/room/flow.h"
#include "server/room/membership.h"
#include "server/room/rooms.h"

enum {
    ROOMS_AT_ONCE =
        SHARE_WORK / WORK_PER_MATCH_ROOM /* opened or closed by one call to match_rooms_follow() */
};

void match_rooms_init(struct match_rooms *matches)
{
    list_init(&matches->all);
}

struct match_room *match_rooms_find(const struct match_rooms *matches, int32_t id)
{
    LIST_EACH (match, &matches->all, struct match_room, in_matches) {
        if (match->tournament_match.id == id) {
            return match;
        }
    }
    return NULL;
}

struct match_room *match_rooms_find_player(const struct match_rooms *matches,
                                           const struct person *person)
{
    LIST_EACH (match, &matches->all, struct match_room, in_matches) {
        if (match->players[0] == person || match->players[1] == person) {
            return match;
        }
    }
    return NULL;
}

/* A guest may have given a room of their own the obvious name. */
static struct room *create_room(const struct match_rooms *matches, const struct pairing *pairing)
{
    const int32_t id = pairing->id;
    struct settings settings = matches->contest->terms.settings;
    settings.first_to = pairing->first_to;
    struct words name = words_of("Match %d", id);
    for (int copy = 2; rooms_find(matches->rooms, name.text); copy++) {
        name = words_of("Match %d-%d", id, copy);
    }
    return room_create(matches->rooms, name.text, NULL, &settings);
}

static void open_room(struct match_rooms *matches, const struct pairing *pairing)
{
    const struct contest *contest = matches->contest;
    struct match_room *match = must_alloc(1, sizeof *match);
    match->contest_key = contest->terms.key;
    match->opened_at = matches->rooms->clock->now;
    match->tournament_match =
        (struct tournament_match){.id = pairing->id,
                                  .no_show_ms = contest->terms.no_show * 1000,
                                  .stage = match->stage,
                                  .is_for_bronze = pairing->bracket == BRACKET_BRONZE};
    COPY_TEXT(match->stage, tournament_stage(contest->bracket, pairing).text);
    for (int side = 0; side < 2; side++) {
        match->players[side] = contest_person(contest, pairing->players[side]);
        match->tournament_match.players[side] = match->players[side];
        match->tournament_match.wins[side] = pairing->wins[side];
        person_ref(match->players[side]);
    }
    match->room = create_room(matches, pairing);
    match->room->tournament_match = &match->tournament_match;
    list_append(&matches->all, &match->in_matches);
    log_note(matches->rooms->log, "room %s: %s, %s against %s", match->room->name, match->stage,
             match->players[0]->name, match->players[1]->name);
    membership_admit_both(match->room, match->players);
}

/* Frees every room in the list, and leaves it empty. */
static void close_all(struct list *list)
{
    LIST_EACH (match, list, struct match_room, in_matches) {
        membership_close(match->room);
        person_unref(match->players[0]);
        person_unref(match->players[1]);
        free(match);
    }
    list_init(list);
}

/* The match that the room was opened for, or NULL if that has been undone, cancelled or forfeited
 * by both. */
static const struct pairing *pairing_of(const struct contest *contest,
                                        const struct match_room *match)
{
    const struct pairing *pairing =
        contest->bracket && contest->terms.key == match->contest_key
            ? tournament_find_pairing(contest->bracket, match->tournament_match.id)
            : NULL;
    const bool stands = pairing &&
                        (pairing->state == PAIRING_DUE || pairing->winner != NO_ENTRANT) &&
                        contest_person(contest, pairing->players[0]) == match->players[0] &&
                        contest_person(contest, pairing->players[1]) == match->players[1];
    return stands ? pairing : NULL;
}

static void update_room(const struct match_rooms *matches, struct match_room *match,
                        const struct pairing *pairing)
{
    struct tournament_match *tournament_match = &match->tournament_match;
    struct room *room = match->room;
    const struct person *winner = contest_person(matches->contest, pairing->winner);
    if (winner != tournament_match->winner || tournament_match->wins[0] != pairing->wins[0] ||
        tournament_match->wins[1] != pairing->wins[1]) {
        tournament_match->winner = winner;
        tournament_match->wins[0] = pairing->wins[0];
        tournament_match->wins[1] = pairing->wins[1];
        match->closes_at = room->rooms->clock->now + MATCH_RESULT_MS;
        room_changed(room);
    }
    if (room->ending == ENDING_SAVING && match->awaits <= matches->taken_to) {
        flow_release_result(room);
    } else if (winner && room->ending == ENDING_NONE && room->phase != PHASE_WAITING) {
        flow_abort(room, 0);
    }
}

/* A projector simply goes on to something else. */
static void tell_watchers(const struct room *room)
{
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->role == ROLE_SPECTATOR && !member->person->visit.follows) {
            person_notify(member->person, PHRASE(watched_match_gone));
        }
    }
}

/* Moves the rooms that are to close to `finished`, and returns how many. */
static int follow_rooms(struct match_rooms *matches, struct list *finished)
{
    int count = 0;
    LIST_EACH (match, &matches->all, struct match_room, in_matches) {
        const struct pairing *pairing = pairing_of(matches->contest, match);
        if (pairing) {
            update_room(matches, match, pairing);
        }
        const bool is_over = !pairing || (match->tournament_match.winner &&
                                          matches->rooms->clock->now > match->closes_at);
        if (is_over && count < ROOMS_AT_ONCE) {
            if (!pairing && !match->tournament_match.winner) {
                tell_watchers(match->room);
            }
            list_remove(&match->in_matches);
            list_append(finished, &match->in_matches);
            count++;
        }
    }
    return count;
}

bool match_rooms_follow(struct match_rooms *matches)
{
    const struct contest *contest = matches->contest;
    struct list finished;
    list_init(&finished);
    int count = follow_rooms(matches, &finished);
    close_all(&finished);
    for (int32_t entrant = 0;
         contest->bracket && entrant < contest->entrant_count && count < ROOMS_AT_ONCE; entrant++) {
        const struct pairing *due = tournament_due_match(contest->bracket, entrant);
        if (due && due->players[0] == entrant &&
            !match_rooms_find_player(matches, contest_person(contest, due->players[0])) &&
            !match_rooms_find_player(matches, contest_person(contest, due->players[1]))) {
            open_room(matches, due);
            count++;
        }
    }
    matches->rooms->turns->spent += count * WORK_PER_MATCH_ROOM;
    matches->unfinished = count == ROOMS_AT_ONCE;
    return count > 0;
}

void match_rooms_close(struct match_rooms *matches)
{
    close_all(&matches->all);
}
