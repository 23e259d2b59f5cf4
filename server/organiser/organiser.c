#include "server/organiser/organiser.h"

#include <stdlib.h>
#include <string.h>

#include "common/os/secret_file.h"
#include "server/room/membership.h"
#include "server/room/rooms.h"
#include "server/support/secret.h"

struct phrase ban_phrase(enum ban_reach reach)
{
    return reach == BAN_HITS ? PHRASE(banned) : PHRASE(shut_out);
}

static void add_ban(struct organiser *organiser, const struct ban *ban)
{
    organiser->bans =
        must_resize(organiser->bans, (size_t)organiser->ban_count + 1, sizeof *organiser->bans);
    organiser->bans[organiser->ban_count++] =
        (struct numbered_ban){*ban, ++organiser->last_ban_number};
}

static bool are_for_one_person(const struct ban *one, const struct ban *other)
{
    return strcmp(one->name, other->name) == 0 && one->key.address == other->key.address &&
           one->by_address == other->by_address;
}

static bool has_ban(const struct organiser *organiser, const struct ban *ban)
{
    for (int32_t i = 0; i < organiser->ban_count; i++) {
        const struct ban *known = &organiser->bans[i].ban;
        if (are_for_one_person(known, ban) && person_key_matches(&known->key, &ban->key)) {
            return true;
        }
    }
    return false;
}

/* The database may be read late, when it holds this run's bans too. */
static void load_ban(void *context, const struct ban *stored)
{
    struct organiser *organiser = context;
    struct ban ban = *stored;
    identity_bind(&ban.key.identity, organiser->people->server_key);
    if (organiser->ban_count < BANS_MAX && !has_ban(organiser, &ban)) {
        add_ban(organiser, &ban);
    }
}

/* By then somebody may have opened a room of that name, and it goes on as it is. */
static bool reopen_room(void *context, const struct kept_room *kept, struct failure *why)
{
    struct rooms *rooms = ((struct organiser *)context)->rooms;
    struct room *room = rooms_find(rooms, kept->name);
    if (!room) {
        room = room_create(rooms, kept->name, kept->password, &kept->settings);
        padlock_set_hash(&room->lock, kept->password_hash);
    } else if (room->key != kept->key && (room->tournament_match || room->lock.is_set ||
                                          kept->password[0] || kept->password_hash[0])) {
        return FAIL(why, "another room has taken its name");
    }
    room->key = kept->key ? kept->key : room->key;
    room->kept = true;
    room_changed(room);
    /* Storing it again gives it a key, and hashes its password. */
    struct phrase refusal;
    return (kept->key && !kept->password[0]) || organiser_keep_room(context, room, &refusal) ||
           FAIL(why, "%s", phrase_words(refusal).text);
}

static void load_proof(void *context, const char *name, enum proof_kind kind, const char *value)
{
    keyrings_load(&((struct organiser *)context)->keyrings, name, kind, value);
}

void organiser_load(struct organiser *organiser, struct archive *archive)
{
    const struct path path = path_of("%s/" ORGANISER_KEY_FILE, archive->directory);
    char fresh[TOKEN_SIZE];
    struct failure why;
    bool was_empty = false;
    secret_token(fresh, sizeof fresh);
    if (!secret_file_create(path.text, fresh, &was_empty, &why)) {
        log_note(archive->options.log, "nobody can be the organiser: %s", why.text);
    } else if (!secret_file_read(path.text, organiser->key, &why)) {
        log_problem(archive->options.log, "nobody can be the organiser: %s: %s", path.text,
                    why.text);
    } else if (was_empty) {
        archive_report_loss(archive, "%s was empty, and has a new key; copies no longer work",
                            path.text);
    }
    organiser->keyrings.archive = archive;
    organiser->reader = (struct event_db_reader){load_ban, reopen_room, load_proof, organiser};
    event_db_load(archive, &organiser->reader);
}

void organiser_free(struct organiser *organiser)
{
    keyrings_free(&organiser->keyrings);
    free(organiser->bans);
    free(organiser->mutes);
}

bool organiser_has_key(const struct organiser *organiser, const char *attempt)
{
    if (!attempt || !organiser->key[0]) {
        return false;
    }
    return secret_matches(organiser->key, attempt) ||
           secret_matches(digest_for_server(organiser->key, organiser->people->server_key).text,
                          attempt);
}

/* An entrant stays on the list of people, and so can be banned twice. */
static void keep_ban(struct organiser *organiser, const struct ban *ban)
{
    if (!has_ban(organiser, ban)) {
        add_ban(organiser, ban);
        event_db_add_ban(organiser->rooms->archive, ban);
    }
}

bool organiser_ban(struct organiser *organiser, const struct person *person, bool by_address,
                   struct phrase *why)
{
    const bool has_other_device = identity_is_firm(&person->visit.device) &&
                                  !identity_is_same(&person->visit.device, &person->key.identity);
    if (organiser->ban_count + has_other_device >= BANS_MAX) {
        return REFUSE(why, too_many_bans, NUMBER(BANS_MAX));
    }
    if (!person->key.address && (by_address || !identity_is_firm(&person->key.identity))) {
        return REFUSE(why, address_unknown, person->name);
    }
    struct ban ban = {.key = person_single_out(person), .by_address = by_address};
    memcpy(ban.name, person->name, sizeof ban.name);
    keep_ban(organiser, &ban);
    if (has_other_device) { /* which stands for the member only under their name */
        ban.key.identity = person->visit.device;
        keep_ban(organiser, &ban);
    }
    return true;
}

bool organiser_unban(struct organiser *organiser, int32_t number)
{
    struct ban lifted = {0};
    for (int32_t i = 0; i < organiser->ban_count; i++) {
        lifted = organiser->bans[i].number == number ? organiser->bans[i].ban : lifted;
    }
    for (int32_t i = organiser->ban_count - 1; i >= 0; i--) {
        struct numbered_ban *entry = &organiser->bans[i];
        if (are_for_one_person(&entry->ban, &lifted)) {
            event_db_remove_ban(organiser->rooms->archive, &entry->ban);
            memmove(entry, entry + 1, (size_t)(--organiser->ban_count - i) * sizeof *entry);
        }
    }
    return lifted.name[0] != '\0';
}

static enum ban_reach reach_of(const struct ban *ban, const struct person_key *key)
{
    if (person_key_matches(&ban->key, key)) {
        return BAN_HITS;
    }
    const bool shares_address = key->address && ban->key.address == key->address;
    return ban->by_address && shares_address ? BAN_SHUTS_OUT : BAN_MISSES;
}

enum ban_reach organiser_ban_reach(const struct organiser *organiser, const struct person_key *key)
{
    enum ban_reach worst = BAN_MISSES;
    for (int32_t i = 0; i < organiser->ban_count; i++) {
        const enum ban_reach reach = reach_of(&organiser->bans[i].ban, key);
        worst = reach > worst ? reach : worst;
    }
    return worst;
}

static struct person_key *find_mute(const struct organiser *organiser, const struct person *person)
{
    for (int32_t i = 0; i < organiser->mute_count; i++) {
        if (person_key_matches(&organiser->mutes[i], &person->key)) {
            return &organiser->mutes[i];
        }
    }
    return NULL;
}

bool organiser_mute(struct organiser *organiser, const struct person *person, bool muted,
                    struct phrase *why)
{
    for (struct person_key *mute = NULL; (mute = find_mute(organiser, person));) {
        *mute = organiser->mutes[--organiser->mute_count];
    }
    if (!muted) {
        return true;
    }
    if (organiser->mute_count == MUTES_MAX) {
        return REFUSE(why, too_many_mutes, NUMBER(MUTES_MAX));
    }
    organiser->mutes =
        must_resize(organiser->mutes, (size_t)organiser->mute_count + 1, sizeof *organiser->mutes);
    organiser->mutes[organiser->mute_count++] = person_single_out(person);
    return true;
}

bool organiser_has_muted(const struct organiser *organiser, const struct person *person)
{
    return !person->visit.organiser && find_mute(organiser, person);
}

bool organiser_keep_room(struct organiser *organiser, struct room *room, struct phrase *why)
{
    int others = 0;
    LIST_EACH (other, &organiser->rooms->all, struct room, in_rooms) {
        others += other->kept && other != room;
    }
    if (others >= KEPT_ROOMS_MAX) {
        return REFUSE(why, too_many_kept, NUMBER(KEPT_ROOMS_MAX));
    }
    room->kept = true;
    room_changed(room);
    event_db_add_room(organiser->rooms->archive,
                      &(struct kept_room){room->name, room->lock.password, room->lock.hash,
                                          room->settings, room->key});
    return true;
}

void organiser_free_room(struct organiser *organiser, struct room *room)
{
    event_db_remove_room(organiser->rooms->archive, room->name);
    room->kept = false;
    room_changed(room);
    if (room->humans == 0) {
        membership_close(room);
    }
}

void organiser_repeat_announcement(const struct organiser *organiser, struct peer *peer)
{
    if (organiser->announcement[0] &&
        organiser->rooms->clock->now - organiser->announced_at < ANNOUNCEMENT_KEPT_MS) {
        peer_send(peer, &(struct reply){.type = REPLY_ANNOUNCEMENT,
                                        .announcement.text = organiser->announcement});
    }
}

static struct guest_info describe_guest(const struct organiser *organiser,
                                        const struct person *person)
{
    return (struct guest_info){
        .id = person->id,
        .name = person->name,
        .room = person->member ? person->member->room->name : NULL,
        .connected = person->peer != NULL,
        .muted = organiser_has_muted(organiser, person),
        .organiser = person->visit.organiser,
        .anonymous = !identity_is_firm(&person->key.identity),
    };
}

void organiser_report(const struct organiser *organiser, struct buffer *out)
{
    struct failure trouble;
    const bool troubled = archive_sum_up_troubles(organiser->rooms->archive, &trouble);
    struct guest_info people[LISTED_PEOPLE_MAX];
    struct ban_info bans[BANS_MAX];
    struct organiser_info info = {.people = people,
                                  .bans = bans,
                                  .ban_count = organiser->ban_count,
                                  .trouble = troubled ? trouble.text : NULL,
                                  .held = organiser->rooms->starts_blocked,
                                  .chat_hidden = organiser->chat_hidden};
    LIST_EACH (person, &organiser->people->all, struct person, in_people) {
        if (info.people_count == LISTED_PEOPLE_MAX) {
            break;
        }
        if (!person_is_bot(person)) {
            people[info.people_count++] = describe_guest(organiser, person);
        }
    }
    for (int32_t i = 0; i < organiser->ban_count; i++) {
        const struct numbered_ban *entry = &organiser->bans[i];
        bans[i] = (struct ban_info){entry->number, entry->ban.name, entry->ban.by_address};
    }
    reply_encode(&(struct reply){.type = REPLY_ORGANISER, .organiser = info}, out);
}

int32_t organiser_preview_ban(const struct organiser *organiser, const struct person *person,
                              bool by_address, const char *names[LISTED_PEOPLE_MAX])
{
    const struct ban ban = {.key = person_single_out(person), .by_address = by_address};
    int32_t count = 0;
    LIST_EACH (other, &organiser->people->all, struct person, in_people) {
        if (other != person && !other->visit.organiser && count < LISTED_PEOPLE_MAX &&
            reach_of(&ban, &other->key) != BAN_MISSES) {
            names[count++] = other->name;
        }
    }
    return count;
}

/* It answers no request, even if one is being handled. */
static void warn(void *context, const char *trouble)
{
    struct peer *peer = context;
    const char *answering = peer->answering;
    peer->answering = NULL;
    peer_refuse(peer, PHRASE(disk_trouble, trouble));
    peer->answering = answering;
}

void organiser_warn(const struct organiser *organiser, const char *trouble)
{
    LIST_EACH (person, &organiser->people->all, struct person, in_people) {
        if (person->visit.organiser) {
            warn(person->peer, trouble);
        }
    }
}

void organiser_warn_of_all(const struct organiser *organiser, struct peer *peer)
{
    archive_list_troubles(organiser->rooms->archive, warn, peer);
}

bool organiser_has_signed_in(const struct organiser *organiser, const char *attempt)
{
    bool has = false;
    for (int32_t i = 0; attempt && i < organiser->sign_in_count; i++) {
        has |= secret_matches(organiser->sign_ins[i].key, attempt);
    }
    return has;
}

bool organiser_expects_browser(const struct organiser *organiser, uint64_t address)
{
    bool is_expected = organiser->people->clock->now < organiser->sign_in_code.until;
    for (int32_t i = 0; i < organiser->sign_in_count; i++) {
        is_expected |= organiser->sign_ins[i].address == address;
    }
    return is_expected;
}
