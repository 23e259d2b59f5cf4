/* A PIN gives a name only to a guest who has had it, through restarts, releases and renames. Each
 * guest has a PIN of their own, and tries it on any name. */
#include <string.h>

#include "tests/fuzz/simulation/logbook.h"

static bool has_held[NAMES_MAX][STAGE_GUESTS];
static bool organiser_has_agreed; /* to a claim or a merge, after which a name may be anybody's */

bool own_names_are_shared(void)
{
    return organiser_has_agreed;
}

static void sent(int guest, const struct request *request)
{
    if (!logbook.visitors[guest].is_organiser) {
        return;
    }
    organiser_has_agreed |=
        request->type == REQUEST_RECOGNISE || request->type == REQUEST_MERGE_MEMBERS;
    for (int other = 0; request->type == REQUEST_RENAME_MEMBER && other < STAGE_GUESTS; other++) {
        has_held[logbook_name(request->move_member.to)][other] |=
            has_held[logbook_name(request->move_member.name)][other];
    }
}

static void heard(int guest, const struct reply *reply, const char *line)
{
    static bool taken[STAGE_GUESTS]; /* a name that they have just been given and had not held */
    const int name = logbook_name_of(guest);
    if (reply->type == REPLY_ERROR && reply->error.fatal && taken[guest]) {
        FUZZ_REQUIRE(organiser_has_agreed || !strstr(reply->error.message, "from now on"),
                     "a stranger is taken for a member: %s", line);
    }
    taken[guest] =
        reply->type == REPLY_RENAMED && !has_held[logbook_name(reply->renamed.name)][guest];
    if (name >= 0) {
        has_held[name][guest] = true;
    }
}

const struct invariant own_names = {.sent = sent, .heard = heard};
