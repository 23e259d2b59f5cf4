/* Proving that a name is one's own, and the organiser's changes to members. */
#include "server/requests/handlers.h"

#include <string.h>

#include "server/records/standings.h"
#include "server/requests/receipts.h"
#include "server/room/membership.h"
#include "server/room/round.h"
#include "server/support/name_skeleton.h"

static struct keyrings *keyrings_of(const struct call *call)
{
    return &call->services->organiser->keyrings;
}

static enum password_check check_digits(const struct call *call, struct padlock *lock,
                                        const char *typed)
{
    const enum password_check verdict =
        lock->is_set ? call_check_password(call, lock, code_tidy(typed).text) : PASSWORD_WRONG;
    return verdict == PASSWORD_MISSING ? PASSWORD_WRONG : verdict;
}

bool call_redeem_code(const struct call *call, struct one_time_code *code, const char *typed)
{
    struct padlock lock = {0};
    padlock_set_password(&lock, call->services->clock->now < code->until ? code->digits : NULL);
    const enum password_check verdict = check_digits(call, &lock, typed);
    code->until = verdict == PASSWORD_RIGHT ? 0 : code->until;
    return verdict == PASSWORD_RIGHT ||
           (verdict == PASSWORD_WRONG && REFUSE(call->refusal, wrong_code));
}

/* Their client comes straight back under that name, and finds any seat or place that it has. */
static void send_round_again(struct person *person, const char *name)
{
    struct peer *peer = person->peer;
    membership_excuse(person);
    person->token[0] = person->token_hash[0] = '\0';
    if (peer) {
        peer_send(peer, &(struct reply){.type = REPLY_RENAMED, .renamed.name = name});
        person_disconnect(person);
        peer_fail(peer, PHRASE(now_called, name));
    }
    person_release(person);
}

static void recognise(const struct call *call, struct person *person)
{
    const struct words name = words_of("%s", person->claim);
    const struct person *holder =
        people_find_by_name(call->services->people, name_skeleton_hash(name.text));
    if (!keyrings_know(keyrings_of(call), name.text, &person->visit.device)) {
        keyrings_add_device(keyrings_of(call), name.text, person->visit.device.hash);
    }
    log_note(call->services->log, "%s (%d) is %s", person->name, person->id, name.text);
    if (holder && holder->peer) {
        peer_fail(holder->peer, PHRASE(on_other_device));
    }
    send_round_again(person, name.text);
}

/* A round and a tournament know their players by name. */
static bool is_free_to_change(const struct person *person, struct phrase *why)
{
    if (person && member_is_in_play(person->member)) {
        return REFUSE(why, member_in_round, person->name);
    }
    return !person || person->refcount == 0 || REFUSE(why, member_in_tournament, person->name);
}

static bool knows_pin(const struct call *call, struct keyring *ring)
{
    const char *typed = call->request->claim.pin;
    if (!ring->pin.is_set) {
        return REFUSE(call->refusal, no_pin);
    }
    struct pin_try *try = keyring_count_try(ring, call->peer->address, code_tidy(typed).text,
                                            call->services->clock->now);
    if (!try) {
        return REFUSE(call->refusal, too_many_pins);
    }
    const enum password_check verdict = check_digits(call, &ring->pin, typed);
    try->until = verdict == PASSWORD_RIGHT ? 0 : try->until;
    return verdict == PASSWORD_RIGHT ||
           (verdict == PASSWORD_WRONG && REFUSE(call->refusal, wrong_pin));
}

static void await_organiser(const struct call *call)
{
    struct person *person = call->person;
    LIST_EACH (other, &call->services->people->all, struct person, in_people) {
        if (other->visit.organiser && !person->visit.awaits_organiser) {
            person_notify(other, PHRASE(claim_waits, person->claim));
        }
    }
    person->visit.awaits_organiser = true;
}

static bool may_claim(const struct call *call, const char *name)
{
    if (!identity_is_firm(&call->person->visit.device)) {
        return REFUSE(call->refusal, member_needs_identity);
    }
    if (!keyrings_is_owned(keyrings_of(call), name) ||
        name_skeleton_hash(name) == call->person->key.skeleton) {
        return REFUSE(call->refusal, nothing_to_claim, name);
    }
    return is_free_to_change(call->person, call->refusal);
}

void handle_claim(const struct call *call)
{
    const struct request *request = call->request;
    struct visit_state *visit = &call->person->visit;
    char name[NAME_BYTES_MAX + 1];
    struct failure why;
    if (!name_skeleton_admit(request->claim.name, name, &why)) {
        *call->refusal = PHRASE(bad_name, ENGLISH(why.text));
        return;
    }
    if (!may_claim(call, name)) {
        return;
    }
    struct keyring *ring = keyrings_get(keyrings_of(call), name);
    COPY_TEXT(call->person->claim, name);
    if (keyrings_know(keyrings_of(call), name, &visit->device) ||
        (request->claim.pin
             ? knows_pin(call, ring)
             : request->claim.code && call_redeem_code(call, &ring->code, request->claim.code))) {
        recognise(call, call->person);
    } else if (!request->claim.pin && !request->claim.code) {
        await_organiser(call);
    }
}

/* Recognising one person can free others, so the walk starts again after each. */
void handle_recognise(const struct call *call)
{
    for (struct person *next = NULL; (next = people_next_claimant(call->services->people, NULL));) {
        struct phrase why;
        next->visit.awaits_organiser = false;
        if (is_free_to_change(next, &why)) {
            recognise(call, next);
        } else {
            person_notify(next, why);
        }
    }
    if (!call->peer->closing) {
        receipts_add(call->services, call->peer);
    }
}

/* Makes the name theirs, if it is nobody's. */
static bool owns_name(const struct call *call)
{
    const struct person *person = call->person;
    if (identity_is_firm(&person->key.identity)) {
        standings_enrol(call->services->archive, person->name, &person->key.identity);
    }
    return keyrings_know(keyrings_of(call), person->name, &person->key.identity) ||
           REFUSE(call->refusal, member_needs_identity);
}

void handle_set_pin(const struct call *call)
{
    const struct words pin = code_tidy(call->request->set_pin.pin);
    const size_t length = strlen(pin.text);
    if (length < PIN_DIGITS_MIN || length > PIN_DIGITS_MAX ||
        strspn(pin.text, "0123456789") < length) {
        *call->refusal = PHRASE(bad_pin, NUMBER(PIN_DIGITS_MIN), NUMBER(PIN_DIGITS_MAX));
    } else if (!guessers_allow(call->services->guessers, call->peer->address,
                               call->services->clock->now)) {
        peer_postpone(call->peer, call->line);
    } else if (owns_name(call)) { /* hashing it is slow, so it counts as a wrong guess would */
        guessers_note_wrong(call->services->guessers, call->peer->address,
                            call->services->clock->now);
        keyrings_set_pin(keyrings_of(call), call->person->name, pin.text);
        person_notify(call->person, PHRASE(pin_is_set));
    }
}

void handle_get_device_code(const struct call *call)
{
    if (owns_name(call)) {
        struct one_time_code *code = &keyrings_get(keyrings_of(call), call->person->name)->code;
        code_issue(code, call->services->clock->now);
        peer_send(call->peer,
                  &(struct reply){.type = REPLY_CODE, .code = {code->digits, NULL, CODE_SECONDS}});
    }
}

static bool may_move(const struct call *call, const char *to, bool merges)
{
    const char *from = call->request->move_member.name;
    const uint64_t skeletons[2] = {name_skeleton_hash(from), name_skeleton_hash(to)};
    const struct person *holder = people_find_by_name(call->services->people, skeletons[1]);
    const bool is_member = standings_find(keyrings_of(call)->archive, skeletons[1]) != NULL;
    if (!standings_find(keyrings_of(call)->archive, skeletons[0])) {
        return REFUSE(call->refusal, name_not_recorded, from);
    }
    if (skeletons[0] == skeletons[1]) {
        return REFUSE(call->refusal, same_member, from, to);
    }
    if (merges && !is_member) {
        return REFUSE(call->refusal, name_not_recorded, to);
    }
    if (holder ? !keyrings_is_owned(keyrings_of(call), to) || !merges : is_member && !merges) {
        return REFUSE(call->refusal, name_in_use, to);
    }
    return is_free_to_change(people_find_by_name(call->services->people, skeletons[0]),
                             call->refusal);
}

static void move_member(const struct call *call, bool merges)
{
    const char *from = call->request->move_member.name;
    char to[NAME_BYTES_MAX + 1];
    struct failure why;
    if (!name_skeleton_admit(call->request->move_member.to, to, &why)) {
        *call->refusal = PHRASE(bad_name, ENGLISH(why.text));
    } else if (may_move(call, to, merges)) {
        struct person *person =
            people_find_by_name(call->services->people, name_skeleton_hash(from));
        keyrings_move(keyrings_of(call), from, to);
        person_notify(call->person, PHRASE(member_moved, from, to));
        receipts_add(call->services, call->peer);
        if (person && !person_is_bot(person)) {
            send_round_again(person, to);
        }
    }
}

void handle_rename_member(const struct call *call)
{
    move_member(call, false);
}

void handle_merge_members(const struct call *call)
{
    move_member(call, true);
}
