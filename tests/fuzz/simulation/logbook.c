#include "tests/fuzz/simulation/logbook.h"

#include <string.h>

#include "server/support/name_skeleton.h"
#include "tests/fuzz/support/stand_ins.h"

struct logbook logbook;

static const struct invariant *const invariants[] = {&just_bans, &fair_matches, &lasting_tournament,
                                                     &earned_ratings, &own_names};

#define TELL_EACH(hook, ...)                                                                       \
    for (int at = 0; at < COUNT_OF(invariants); at++) {                                            \
        if (invariants[at]->hook) {                                                                \
            invariants[at]->hook(__VA_ARGS__);                                                     \
        }                                                                                          \
    }

int logbook_name(const char *name)
{
    static uint64_t known[NAMES_MAX];
    const uint64_t skeleton = name_skeleton_hash(name);
    int number = 0;
    while (known[number] && known[number] != skeleton) {
        FUZZ_REQUIRE(++number < NAMES_MAX, "the logbook is out of names");
    }
    known[number] = skeleton;
    return number;
}

int logbook_name_of(int guest)
{
    const struct model *model = &logbook.stage.guests[guest].model;
    return model->self ? logbook_name(model_name(model)) : -1;
}

bool logbook_is_idle(void)
{
    bool is_idle = !stand_ins_have_jobs();
    LIST_EACH (peer, &logbook.stage.server.peers.open.head, struct peer, in_peers) {
        is_idle &= !peer->paused && !peer->wait && peer->inbox.length == 0;
    }
    return is_idle;
}

void logbook_note_cue(const struct cue *cue)
{
    logbook.cue++;
    struct request request = {0};
    if (cue->verb == 'x' || cue->verb == 'e') {
        TELL_EACH(cut, cue->digit)
    } else if (cue->verb == '>' &&
               request_decode(cue->text, cue->length, &request, &(struct failure){0}) == DECODED) {
        TELL_EACH(sent, cue->digit, &request)
    }
    request_free(&request);
}

static void note_trouble(const char *trouble, bool is_all)
{
    logbook.tournament_in_doubt &= !is_all;
    logbook.database_in_doubt &= !is_all;
    logbook.tournament_in_doubt |= strstr(trouble, "tournament") != NULL;
    logbook.database_in_doubt |= strstr(trouble, "ratings") != NULL;
}

void logbook_note_reply(const struct guest *guest, const struct reply *reply, const char *line)
{
    const int number = (int)(guest - logbook.stage.guests);
    if (number == HOST && reply->type == REPLY_ERROR && reply->error.code == ERROR_UNAVAILABLE &&
        !reply->error.request) {
        note_trouble(reply->error.message, false);
    } else if (number == HOST && reply->type == REPLY_ORGANISER) {
        note_trouble(reply->organiser.trouble ? reply->organiser.trouble : "", logbook_is_idle());
    }
    TELL_EACH(heard, number, reply, line)
}

void logbook_note_settled(void)
{
    TELL_EACH(settled, )
}

void logbook_note_stop(bool killed)
{
    /* What fails only as the server stops is told by its exit status. */
    if (!killed && archive_has_unsaved(&logbook.stage.server.archive)) {
        note_trouble("tournament, ratings", false);
    }
    TELL_EACH(stopped, killed)
    note_trouble("", true);
    logbook.earlier_ms += logbook.stage.server.clock.now;
}
