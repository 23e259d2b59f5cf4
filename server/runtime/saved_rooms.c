#include "server/runtime/saved_rooms.h"

#include <stdlib.h>
#include <string.h>

#include "common/util/hash.h"
#include "common/util/text.h"
#include "server/archive/room_files.h"
#include "server/room/membership.h"
#include "server/room/rooms.h"
#include "server/support/name_skeleton.h"

enum {
    SEATS_AT_ONCE = 256, /* in one sweep */
    TOUCH_INTERVAL_MS = 30 * 1000,
};

struct file_job {
    struct job job;
    struct saved_rooms *saved;
    uint64_t key;       /* the room's, or 0 only to touch the folder */
    struct buffer text; /* empty to remove the file */
    bool is_done;
    struct failure why;
};

static struct saved_seat describe_seat(const struct saved_rooms *saved, const struct member *member)
{
    const struct person *person = member->person;
    struct saved_seat seat = {
        .name = person->name,
        .key = person->key,
        .token = person->token_hash,
        .wins = member->wins,
        .team = member->team,
        .handicap = member->handicap,
        .form = person->form,
        .in_series = member->in_series,
        .level = person->bot.level,
        .pace = person->bot.pace,
    };
    for (int i = 0; i < saved->offers->count; i++) {
        seat.offer = saved->offers->commands[i] == person->bot.command ? saved->offers->names[i]
                                                                       : seat.offer;
    }
    return seat;
}

static void encode(const struct saved_rooms *saved, const struct room *room, struct buffer *out)
{
    struct saved_seat seats[ROOM_PLAYERS_MAX];
    struct saved_room file = {
        .name = room->name,
        .password_hash = room->lock.hash,
        .key = room->key,
        .settings = room->settings,
        .round = room->round_number,
        .series_under_way = room->series.under_way,
        .series_is_duel = room->series.is_duel,
        .held = room->starts_blocked,
        .seats = seats,
    };
    LIST_EACH (member, &room->members, struct member, in_room) {
        if (member->role == ROLE_PLAYER) {
            seats[file.seat_count++] = describe_seat(saved, member);
        }
    }
    room_files_encode(&file, out);
}

static void write_file(struct job *job)
{
    struct file_job *file = CONTAINER_OF(job, struct file_job, job);
    const char *directory = file->saved->rooms->archive->directory;
    file->is_done = !file->key || room_files_write(directory, file->key, &file->text, &file->why);
    room_files_touch(directory);
}

static void on_written(struct job *job)
{
    struct file_job *file = CONTAINER_OF(job, struct file_job, job);
    struct saved_rooms *saved = file->saved;
    if (file->key) {
        archive_report(saved->rooms->archive, STORE_ROOMS, file->is_done ? NULL : &file->why);
    }
    if (!file->is_done && saved->is_open) {
        struct room *room = rooms_find_by_key(saved->rooms, file->key);
        saved->retry_at = saved->rooms->clock->now + DISK_RETRY_MS;
        if (room) {
            room->saved.digest =
                ~room->saved.digest | 1; /* any other, so that it is written again */
            list_append(&saved->rooms->unsaved, &room->saved.in_unsaved);
        } else {
            buffer_append(&saved->closed, &file->key, sizeof file->key);
        }
    }
    buffer_free(&file->text);
    free(file);
}

static void send_file(struct saved_rooms *saved, uint64_t key, struct buffer text)
{
    struct file_job *file = must_alloc(1, sizeof *file);
    *file = (struct file_job){
        .job = {.work = write_file, .done = on_written}, .saved = saved, .key = key, .text = text};
    worker_write(&saved->rooms->archive->room_files, &file->job);
    saved->touch_at = saved->rooms->clock->now + TOUCH_INTERVAL_MS;
}

static void save_room(struct saved_rooms *saved, struct room *room)
{
    struct buffer text = {0};
    encode(saved, room, &text);
    const uint64_t digest = hash_text(HASH_START, text.bytes) | 1;
    if (digest == room->saved.digest) {
        buffer_free(&text);
    } else {
        room->saved.digest = digest;
        send_file(saved, room->key, text);
    }
}

/* A locked room waits for its hash, or it would come back open. */
static void send_changes(struct saved_rooms *saved, int32_t seats_max)
{
    for (size_t at = 0; at < saved->closed.length; at += sizeof(uint64_t)) {
        uint64_t key = 0;
        memcpy(&key, saved->closed.bytes + at, sizeof key);
        send_file(saved, key, (struct buffer){0});
    }
    buffer_free(&saved->closed);
    LIST_EACH (room, &saved->rooms->unsaved, struct room, saved.in_unsaved) {
        if (seats_max <= 0) {
            return;
        }
        if (room->tournament_match) {
            list_remove(&room->saved.in_unsaved);
        } else if (padlock_has_hash(&room->lock, &saved->rooms->archive->guesses)) {
            list_remove(&room->saved.in_unsaved);
            save_room(saved, room);
            seats_max -= room->players + 1;
        }
    }
}

void saved_rooms_sweep(struct saved_rooms *saved)
{
    const int64_t now = saved->is_open ? saved->rooms->clock->now : 0;
    if (!saved->is_open || saved->rooms->archive->room_files.running || now < saved->retry_at) {
        return;
    }
    send_changes(saved, SEATS_AT_ONCE);
    if (now >= saved->touch_at && !list_is_empty(&saved->rooms->all)) {
        send_file(saved, 0, (struct buffer){0});
    }
}

void saved_rooms_forget(struct saved_rooms *saved, const struct room *room)
{
    if (saved->is_open) {
        buffer_append(&saved->closed, &room->key, sizeof room->key);
    }
}

void saved_rooms_close(struct saved_rooms *saved)
{
    if (saved->is_open) {
        LIST_EACH (room, &saved->rooms->unsaved, struct room, saved.in_unsaved) {
            padlock_hash_now(&room->lock);
        }
        send_changes(saved, INT32_MAX);
        send_file(saved, 0, (struct buffer){0});
        saved->is_open = false;
    }
}

/* An entrant of the tournament is known already. Returns NULL for somebody who cannot come back. */
static struct person *restore_person(const struct saved_rooms *saved, const struct saved_seat *seat)
{
    struct person_key key = seat->key;
    identity_bind(&key.identity, saved->people->server_key);
    const int offer = seat->offer ? bot_offers_find(saved->offers, seat->offer) : -1;
    struct person *person = people_find_by_name(saved->people, name_skeleton_hash(seat->name));
    if (person) {
        return !person->member && identity_is_same(&person->key.identity, &key.identity) ? person
                                                                                         : NULL;
    }
    if (seat->offer && offer < 0) {
        return NULL;
    }
    person = person_restore(saved->people, seat->name, key);
    person->bot =
        (struct bot){seat->level, seat->pace, offer < 0 ? NULL : saved->offers->commands[offer]};
    return person;
}

static void restore_seat(const struct saved_rooms *saved, struct room *room,
                         const struct saved_seat *seat)
{
    struct person *person = restore_person(saved, seat);
    if (!person) {
        return;
    }
    text_copy_safe(person->token_hash, sizeof person->token_hash, seat->token);
    membership_seat(room, person);
    person->member->team = seat->team;
    person->member->handicap = seat->handicap;
    person->form = seat->form;
    person->member->in_series = seat->in_series;
    person->member->is_restored = true;
    person->member->wins = seat->wins;
    if (!person_is_bot(person)) {
        person_hold_seat(person, saved->rooms->clock->now);
    }
}

/* A kept room is open already, with the settings that the organiser stored. */
static bool reopen(void *context, const struct saved_room *file)
{
    const struct saved_rooms *saved = context;
    struct room *room = rooms_find(saved->rooms, file->name);
    if (room && (room->key != file->key || room->saved.digest)) {
        return false;
    }
    if (!room) {
        room = room_create(saved->rooms, file->name, NULL, &file->settings);
        padlock_set_hash(&room->lock, file->password_hash);
    }
    room->key = file->key;
    room->round_number = file->round;
    room->series.under_way = file->series_under_way;
    room->series.is_duel = file->series_is_duel;
    room->starts_blocked = file->held;
    room->reserved_until = saved->rooms->clock->now + SEAT_HELD_MS;
    room->saved.digest = 1;
    for (int i = 0; i < file->seat_count; i++) {
        restore_seat(saved, room, &file->seats[i]);
    }
    return true;
}

void saved_rooms_open(struct saved_rooms *saved)
{
    struct archive *archive = saved->rooms->archive;
    struct failure why;
    saved->is_open = true;
    if (!room_files_read(archive->directory, SEAT_HELD_MS / 1000, reopen, saved, &why)) {
        archive_report_loss(archive, "a room from before the restart stays shut: %s", why.text);
    }
}
