#include "server/requests/handlers.h"

#include "common/util/text.h"
#include "server/records/standings.h"
#include "server/room/membership.h"
#include "server/support/name_skeleton.h"

enum password_check call_check_password(const struct call *call, struct padlock *lock,
                                        const char *attempt)
{
    const struct services *services = call->services;
    const int64_t now = services->clock->now;
    if (!lock->is_set) {
        return PASSWORD_RIGHT;
    }
    if (!attempt || !*attempt) {
        return PASSWORD_MISSING;
    }
    const enum password_check verdict =
        guessers_allow(services->guessers, call->peer->address, now)
            ? padlock_try(lock, attempt, services->archive ? &services->archive->guesses : NULL)
            : PASSWORD_POSTPONED;
    if (verdict == PASSWORD_POSTPONED) {
        peer_postpone(call->peer, call->line);
    } else if (verdict == PASSWORD_WRONG) {
        guessers_note_wrong(services->guessers, call->peer->address, now);
    }
    return verdict;
}

static void send_welcome(const struct call *call, const struct person *person)
{
    const struct services *services = call->services;
    const char *bots[OUTSIDE_BOTS_MAX];
    for (int i = 0; i < services->offers->count; i++) {
        bots[i] = services->offers->names[i];
    }
    peer_send(
        call->peer,
        &(struct reply){.type = REPLY_WELCOME,
                        .welcome = {
                            .protocol = min_int(call->request->hello.protocol, PROTOCOL_VERSION),
                            .id = person->id,
                            .name = person->name,
                            .token = person->token,
                            .server = services->name,
                            .room = person->member ? person->member->room->name : NULL,
                            .url = services->public_url,
                            .addresses = services->addresses,
                            .address_count = services->address_count,
                            .bots = bots,
                            .bot_count = services->offers->count,
                            .web = services->serves_web,
                            .locked = services->password != NULL,
                            .ssh_port = {services->ssh_port > 0, services->ssh_port},
                            .ssh_fingerprint = services->ssh_fingerprint,
                            .claim = person->claim[0] ? person->claim : NULL,
                            .organiser = person->visit.organiser,
                            .warm_up = true,
                        }});
}

static bool has_signed_in(const struct call *call)
{
    return !call->peer->in_clear &&
           organiser_has_signed_in(call->services->organiser, call->request->hello.organiser_key);
}

static bool presents_key(const struct call *call)
{
    return organiser_has_key(call->services->organiser, call->request->hello.organiser_key) ||
           has_signed_in(call);
}

static struct identity device_of(const struct call *call)
{
    const char *secret = call->request->hello.identity;
    struct identity device = call->peer->identity;
    if (secret && device.proof == PROOF_NONE) {
        device = identity_from(PROOF_SECRET, secret);
        identity_bind(&device, call->services->people->server_key);
    }
    return device;
}

/* The name asked for, or the one that the organiser has changed it to. */
static const char *name_wanted(const struct call *call)
{
    const struct identity device = device_of(call);
    return keyrings_present_name(&call->services->organiser->keyrings, call->request->hello.name,
                                 &device);
}

/* Returns whether they may yet prove that the name is theirs. */
static bool note_claim(const struct call *call, struct person *person, const char *name)
{
    const struct person *holder =
        people_find_by_name(call->services->people, name_skeleton_hash(name));
    if (holder && holder != person && holder->refcount > 0 && !holder->released &&
        identity_is_firm(&holder->key.identity)) {
        standings_enrol(call->services->archive, holder->name,
                        &holder->key.identity); /* an entrant */
    }
    const bool may_claim = identity_is_firm(&person->visit.device) &&
                           name_skeleton_hash(name) != person->key.skeleton &&
                           keyrings_is_owned(&call->services->organiser->keyrings, name);
    text_copy_safe(person->claim, sizeof person->claim, may_claim ? name : "");
    person->visit.awaits_organiser = false;
    return may_claim;
}

static void send_event_news(const struct call *call, struct person *person)
{
    struct tournament_runner *runner = call->services->runner;
    if (person->visit.organiser) {
        organiser_warn_of_all(call->services->organiser, call->peer);
    } else if (call->request->hello.organiser_key) {
        peer_refuse(call->peer, PHRASE(wrong_key));
    }
    organiser_repeat_announcement(call->services->organiser, call->peer);
    topic_subscribe(&runner->update.topic, &person->visit.tournament, &person->peer,
                    runner->update.topic.version);
    if (runner->contest.exists) {
        const struct buffer *line = tournament_update_read(&runner->update, person);
        buffer_append(peer_output(call->peer), line->bytes, line->length);
    }
}

static void welcome(const struct call *call, struct person *person)
{
    const struct services *services = call->services;
    tournament_runner_reseat(services->runner, person);
    person_connect(person, call->peer);
    person->visit.connected_at = call->peer->since;
    person->visit.sent_at = call->request->hello.sent_at;
    person->visit.organiser = presents_key(call);
    person->visit.signed_in = has_signed_in(call);
    person->visit.device = device_of(call);
    if (name_skeleton_hash(name_wanted(call)) != person->key.skeleton) {
        note_claim(call, person, name_wanted(call));
    }
    standings_claim(services->archive, person->name, &person->key.identity);
    send_welcome(call, person);
    log_note(services->log, "%s (%d) is %s%s", person->name, person->id,
             person->member ? "back" : "here", person->visit.organiser ? ", as organiser" : "");
    send_event_news(call, person);
    if (person->member) {
        membership_note_return(person->member);
    }
    person_catch_up(person);
}

/* Returns whether the caller may go on. If not, they have been refused or will be handled again. */
static bool knows_password(const struct call *call)
{
    struct padlock lock = {0};
    padlock_set_password(&lock, call->services->password);
    const enum password_check verdict =
        call_check_password(call, &lock, call->request->hello.password);
    if (verdict == PASSWORD_MISSING || verdict == PASSWORD_WRONG) {
        peer_fail(call->peer,
                  verdict == PASSWORD_WRONG ? PHRASE(wrong_password) : PHRASE(needs_password));
    }
    return verdict == PASSWORD_RIGHT;
}

/* The same. */
static bool is_clear_of_bans(const struct call *call, struct person_key key)
{
    key.address = call->peer->address;
    const enum ban_reach reach =
        presents_key(call) ? BAN_MISSES : organiser_ban_reach(call->services->organiser, &key);
    if (reach != BAN_MISSES) {
        peer_fail(call->peer, ban_phrase(reach));
    }
    return reach == BAN_MISSES;
}

static void welcome_newcomer(const struct call *call, struct person_key key)
{
    char name[NAME_BYTES_MAX + 1];
    struct failure why;
    if (!name_skeleton_admit(name_wanted(call), name, &why)) {
        peer_fail(call->peer, PHRASE(bad_name, ENGLISH(why.text)));
        return;
    }
    if (people_find_by_name(call->services->people, key.asked)) {
        key.identity = device_of(call); /* they get a number, and so are not that member */
    }
    struct person *person = person_create(call->services->people, name, key);
    if (is_clear_of_bans(call, person->key) && knows_password(call)) {
        welcome(call, person);
    } else {
        person_release(person);
    }
}

/* `key` is theirs, unless they have been released and it is of whoever now claims them. */
static void welcome_known(const struct call *call, struct person *person, struct person_key key)
{
    const bool was_let_in =
        person->token[0] &&
        (!person->released || identity_is_same(&key.identity, &person->key.identity));
    if (!is_clear_of_bans(call, key) || (!was_let_in && !knows_password(call))) {
        return;
    }
    if (person->released) {
        if (!was_let_in && person->member && !person->member->room->tournament_match) {
            membership_excuse(person);
            membership_leave(person); /* the room may be locked, and is no part of the name */
        }
        person_claim(person, key);
        const struct step claim = {
            .type = STEP_CLAIM, .name = person->name, .enter.key = person->key};
        tournament_runner_propose_about(call->services->runner, &claim, person);
    }
    welcome(call, person);
}

static bool read_key(const struct call *call, struct person_key *key)
{
    const char *secret = call->request->hello.identity;
    const uint64_t asked = name_skeleton_hash(name_wanted(call));
    const struct identity device = device_of(call);
    *key = (struct person_key){
        keyrings_identity(&call->services->organiser->keyrings, name_wanted(call), &device),
        call->peer->address, asked, asked};
    if (!secret || call->peer->identity.proof != PROOF_NONE) {
        return true;
    }
    int length = 0;
    for (const char *at = secret; text_next(&at);) {
        length++;
    }
    return length >= IDENTITY_CHARACTERS_MIN && length <= IDENTITY_CHARACTERS_MAX;
}

static struct person *find_returning(const struct call *call, const struct person_key *key)
{
    const char *token = call->request->hello.resume;
    struct people *people = call->services->people;
    struct person *known = token ? people_find_by_token(people, token) : NULL;
    return known ? known : people_find_returning(people, key);
}

/* Whether this is an attempt that its client gave up for the connection that the person now has.
 * A lossy network can reorder even the connections, so the client's own clock is the better guide.
 * That clock wraps round, and no attempt is delayed for as long as a seat is held. */
static bool is_overtaken(const struct call *call, const struct person *person)
{
    const struct maybe ours = call->request->hello.sent_at;
    const struct maybe theirs = person->visit.sent_at;
    if (!person->peer) {
        return false;
    }
    if (!ours.given || !theirs.given) {
        return call->peer->since < person->visit.connected_at;
    }
    const uint32_t earlier_by = ((uint32_t)theirs.value - (uint32_t)ours.value) & INT32_MAX;
    return earlier_by > 0 && earlier_by < SEAT_HELD_MS;
}

void handle_hello(const struct call *call)
{
    const struct request *request = call->request;
    if (call->person) {
        *call->refusal = PHRASE(hello_twice);
        return;
    }
    if (request->hello.protocol < 1) {
        peer_fail(call->peer,
                  PHRASE(bad_protocol, NUMBER(PROTOCOL_VERSION), NUMBER(request->hello.protocol)));
        return;
    }
    call->peer->predicts = request->hello.predicts;
    call->peer->forecasts = request->hello.forecasts;
    call->peer->unpacks = request->hello.unpacks;
    struct person_key key;
    if (!read_key(call, &key)) {
        peer_fail(call->peer, PHRASE(bad_identity, NUMBER(IDENTITY_CHARACTERS_MIN),
                                     NUMBER(IDENTITY_CHARACTERS_MAX)));
        return;
    }
    struct person *named = people_find_by_name(call->services->people, key.asked);
    struct person *known = find_returning(call, &key);
    if (named && named->released && named != known && key.identity.proof != PROOF_NONE) {
        welcome_known(call, named, key);
    } else if (!known) {
        welcome_newcomer(call, key);
    } else if (is_overtaken(call, known)) {
        peer_fail(call->peer, PHRASE(late_hello));
    } else {
        welcome_known(call, known, known->key);
    }
}

/* The standings know a round's players by name, a tournament its entrants, and a mute may too. */
static bool may_rename(const struct call *call)
{
    const struct member *member = call->member;
    if (member && member->role == ROLE_PLAYER && member->room->phase != PHASE_WAITING) {
        return REFUSE(call->refusal, rename_in_round);
    }
    if (call->person->refcount > 0) {
        return REFUSE(call->refusal, rename_in_tournament);
    }
    return !organiser_has_muted(call->services->organiser, call->person) ||
           REFUSE(call->refusal, muted);
}

void handle_rename(const struct call *call)
{
    struct person *person = call->person;
    const struct words before = words_of("%s", person->name);
    char name[NAME_BYTES_MAX + 1];
    struct failure why;
    if (!name_skeleton_admit(call->request->rename.name, name, &why)) {
        *call->refusal = PHRASE(bad_name, ENGLISH(why.text));
        return;
    }
    if (!may_rename(call)) {
        return;
    }
    if (!person_rename(
            person, name,
            keyrings_identity(&call->services->organiser->keyrings, name, &person->visit.device))) {
        *call->refusal = note_claim(call, person, name) ? PHRASE(name_is_members, name)
                                                        : PHRASE(name_in_use, name);
        return;
    }
    note_claim(call, person, name);
    standings_claim(call->services->archive, person->name, &person->key.identity);
    log_note(call->services->log, "%s (%d) is now %s", before.text, person->id, person->name);
    peer_send(call->peer, &(struct reply){.type = REPLY_RENAMED, .renamed.name = person->name});
    if (call->member) {
        room_changed(call->room);
        room_tell_others(call->member, PHRASE(renamed, before.text, person->name));
    }
}
