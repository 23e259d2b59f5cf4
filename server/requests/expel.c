#include "server/requests/expel.h"

#include <string.h>

static void expel(const struct services *services, struct person *person)
{
    const enum tournament_state state = contest_state(&services->director->contest);
    log_note(services->log, "%s (%d) is banned", person->name, person->id);
    if (person->keepers > 0 && state != TOURNAMENT_FINISHED) {
        director_propose(services->director,
                         &(struct step){.type = STEP_WITHDRAW, .name = person->name}, NULL, NULL);
    }
    struct peer *peer = person->peer;
    if (peer) {
        person_disconnect(person);
        peer_fail(peer, ERROR_BANNED, BANNED_MESSAGE);
    }
    person_release(person);
}

/* Expelling one person can close a room and free its bots, so those to go are picked first. */
void expel_the_banned(const struct services *services)
{
    struct buffer banned = {0};
    LIST_EACH (person, &services->people->all, struct person, in_people) {
        if (!person_is_bot(person) && !person->visit.organiser &&
            organiser_has_banned(services->organiser, &person->mark)) {
            buffer_append(&banned, &person->id, sizeof person->id);
        }
    }
    for (size_t at = 0; at < banned.length; at += sizeof(int32_t)) {
        int32_t id = 0;
        memcpy(&id, banned.bytes + at, sizeof id);
        expel(services, people_find(services->people, id));
    }
    buffer_free(&banned);
}
