/* Whatever was announced of a tournament is still so after a restart, unless the organiser had been
 * told that it was not being saved. Steps that were on their way may have been added. */
#include <string.h>

#include "tests/fuzz/simulation/logbook.h"

static struct buffer announced;
static bool may_be_undone; /* by a request whose outcome has yet to be announced */
static bool is_due;        /* the next word of the tournament is the first of a new run */

static void sent(int guest, const struct request *request)
{
    (void)guest;
    static const bool undoes[REQUEST_TYPE_COUNT] = {
        [REQUEST_TOURNAMENT_CREATE] = true, [REQUEST_TOURNAMENT_CANCEL] = true,
        [REQUEST_TOURNAMENT_REPORT] = true, [REQUEST_TOURNAMENT_REMOVE] = true,
        [REQUEST_TOURNAMENT_ENTER] = true,  [REQUEST_BAN] = true,
    };
    may_be_undone |= undoes[request->type];
}

static bool is_same(const char *one, const char *other)
{
    return !one || (other && strcmp(one, other) == 0);
}

static bool has_entrant(const struct tournament_info *tournament, const struct entrant_info *old)
{
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (is_same(old->name, tournament->entrants[i].name)) {
            return !old->withdrawn || tournament->entrants[i].withdrawn;
        }
    }
    return false;
}

static bool follows_from(const struct tournament_info *now, const struct tournament_info *old)
{
    bool follows = is_same(old->name, now->name) && now->state >= old->state &&
                   now->match_count >= old->match_count;
    for (int i = 0; follows && i < old->entrant_count; i++) {
        follows = has_entrant(now, &old->entrants[i]);
    }
    for (int i = 0; follows && i < old->match_count; i++) {
        const struct match_info *was = &old->matches[i];
        const struct match_info *is = &now->matches[i];
        follows = is_same(was->players[0], is->players[0]) &&
                  is_same(was->players[1], is->players[1]) && is_same(was->winner, is->winner) &&
                  is->wins[0] >= was->wins[0] && is->wins[1] >= was->wins[1];
    }
    return follows;
}

static void heard(int guest, const struct reply *reply, const char *line)
{
    if (guest != HOST || reply->type != REPLY_TOURNAMENT) {
        return;
    }
    if (is_due) {
        struct reply old;
        reply_decode(announced.bytes, announced.length, &old, &(struct failure){0});
        FUZZ_REQUIRE(follows_from(&reply->tournament, &old.tournament),
                     "what was announced is lost: %s became %s", announced.bytes, line);
        reply_free(&old);
    }
    is_due = false;
    buffer_truncate(&announced, 0);
    buffer_append_text(&announced, line);
}

static void settled(void)
{
    may_be_undone &= !logbook_is_idle();
}

static void stopped(bool killed)
{
    (void)killed;
    is_due = announced.length > 0 && !may_be_undone && !logbook.tournament_in_doubt;
}

const struct invariant lasting_tournament = {
    .sent = sent, .heard = heard, .settled = settled, .stopped = stopped};
