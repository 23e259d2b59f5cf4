#include "server/requests/expel.h"

#include <string.h>

#include "server/room/membership.h"

static enum ban_reach reach_for(const struct services *services, const struct person *person)
{
    return person_is_bot(person) || person->visit.organiser
               ? BAN_MISSES
               : organiser_ban_reach(services->organiser, &person->key);
}

static void expel(const struct services *services, struct person *person)
{
    const enum ban_reach reach = reach_for(services, person);
    log_note(services->log, "%s (%d) is %s", person->name, person->id,
             reach == BAN_HITS ? "banned" : "shut out");
    if (reach == BAN_HITS) {
        const struct step withdrawal = {.type = STEP_WITHDRAW, .name = person->name};
        tournament_runner_propose_about(services->runner, &withdrawal, person);
    }
    membership_excuse(person);
    struct peer *peer = person->peer;
    if (peer) {
        person_disconnect(person);
        peer_fail(peer, ban_phrase(reach));
    }
    person_release(person);
}

/* Expelling one person can close a room and free its bots, so those to go are picked first. */
void expel_the_banned(const struct services *services)
{
    struct buffer banned = {0};
    LIST_EACH (person, &services->people->all, struct person, in_people) {
        const enum ban_reach reach = reach_for(services, person);
        person->shut_out = reach == BAN_SHUTS_OUT;
        if (reach != BAN_MISSES) {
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

void expel_impostors(struct peers *peers)
{
    LIST_EACH (peer, &peers->open.head, struct peer, in_peers) {
        struct person *person = peer->person;
        if (person && person->refcount == 0 && !person->people->hooks->may_have_name(person)) {
            membership_excuse(person);
            person_disconnect(person);
            peer_fail(peer, PHRASE(name_is_owned));
            person_release(person);
        }
    }
}
