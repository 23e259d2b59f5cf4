#include "server/archive/room_files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

#include "common/name.h"
#include "common/os/disk.h"
#include "protocol/schema/game_codecs.h"
#include "server/archive/data_files.h"
#include "server/support/secret.h"

#define ENDING ".json"

enum {
    FILE_BYTES_MAX = 1024 * 1024
};

// clang-format off
#define OWNER struct saved_seat
static const struct field seat_item = OBJECT(
    {FIELD(name, shown_text), A_NAME},
    {FIELD(proof, choice), .names = proof_names},
    {FIELD(identity, shown_text), .max = DIGEST_STORED_SIZE - 1},
    {FIELD(token, shown_text), .max = DIGEST_STORED_SIZE - 1},
    {FIELD(asked, seed)},
    {FIELD(address, seed)},
    {FIELD(wins, int), .max = UINT8_MAX, OPTIONAL},
    {FIELD(team, int), .max = TEAMS_MAX, OPTIONAL},
    {FIELD(handicap, int), .max = HANDICAP_MAX, OPTIONAL},
    {FIELD(in_series, flag), OPTIONAL},
    {FIELD(level, int), .max = BOT_LEVEL_MAX, OPTIONAL},
    {FIELD(pace, int), .min = BOT_PACE_MIN, .max = BOT_PACE_MAX, OPTIONAL},
    {FIELD(offer, shown_text), A_NAME, OPTIONAL});
#undef OWNER

#define OWNER struct saved_room
static const struct message_table forms[] = {{"room", FIELDS(
    {FIELD(name, shown_text), A_NAME},
    {FIELD(password_hash, shown_text), .max = PASSWORD_HASH_SIZE - 1},
    {FIELD(key, seed)},
    {FIELD(settings, settings)},
    {FIELD(round, int), .max = INT32_MAX / 2},
    {FIELD(series_under_way, flag), OPTIONAL},
    {FIELD(series_is_duel, flag), OPTIONAL},
    {FIELD(held, flag), OPTIONAL},
    {LIST("seats", seats, seat_count, &seat_item, ROOM_PLAYERS_MAX)})}, {0}};
// clang-format on

void room_files_encode(const struct saved_room *room, struct buffer *out)
{
    schema_encode(&forms[0], room, out);
}

/* It is not synced. After a power cut a room may be gone, but is never there in part. */
static bool replace(const char *path, const struct buffer *text)
{
    char draft[PATH_SIZE + 8];
    snprintf(draft, sizeof draft, "%s.new", path);
    const int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    const bool is_written = file >= 0 && disk_write_all(file, text);
    return (file < 0 || close(file) == 0) && is_written && rename(draft, path) == 0;
}

bool room_files_write(const char *directory, uint64_t key, const struct buffer *text,
                      struct failure *why)
{
    char name[64];
    char path[PATH_SIZE];
    snprintf(name, sizeof name, ROOMS_FOLDER "/%016" PRIx64 ENDING, key);
    if (!path_join(path, directory, name, why) || !disk_make_parents(path, why)) {
        return false;
    }
    return (text->length > 0 ? replace(path, text) : unlink(path) == 0 || errno == ENOENT) ||
           FAIL(why, ROOMS_FOLDER ": %s", strerror(errno));
}

void room_files_touch(const char *directory)
{
    char path[PATH_SIZE];
    if (path_join(path, directory, ROOMS_FOLDER, &(struct failure){0})) {
        utimensat(AT_FDCWD, path, NULL, 0);
    }
}

static bool read_room(const char *path, struct saved_room *room, struct message_memory *memory,
                      struct failure *why)
{
    struct buffer text = {0};
    bool is_sound =
        disk_read_text(path, FILE_BYTES_MAX, &text, why) &&
        schema_decode(forms, text.bytes, text.length, &(int){0}, room, memory, why) == DECODED &&
        name_check(room->name, ROOM_NAME_COLUMNS_MAX, why);
    for (int i = 0; is_sound && i < room->seat_count; i++) {
        is_sound = name_check(room->seats[i].name, PLAYER_NAME_COLUMNS_MAX, why);
    }
    buffer_free(&text);
    return is_sound;
}

bool room_files_read(const char *directory, int64_t age_max,
                     bool (*take)(void *context, const struct saved_room *room), void *context,
                     struct failure *why)
{
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    struct stat status;
    if (!path_join(folder, directory, ROOMS_FOLDER, why) || stat(folder, &status) != 0) {
        return true;
    }
    const bool is_recent = llabs(time(NULL) - status.st_mtime) <= age_max;
    bool all_are_sound = true;
    uv_fs_t listing;
    uv_fs_scandir(NULL, &listing, folder, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;) {
        const char *ending = strrchr(entry.name, '.');
        struct saved_room room = {0};
        struct message_memory memory = {0};
        struct failure cause;
        if (!path_join(path, folder, entry.name, &cause)) {
            continue;
        }
        const bool is_wanted = is_recent && ending && strcmp(ending, ENDING) == 0;
        const bool is_read = is_wanted && read_room(path, &room, &memory, &cause);
        if (is_wanted && !is_read) {
            all_are_sound = FAIL(why, "%s: %s", path, cause.text);
        }
        if (!is_read || !take(context, &room)) {
            unlink(path);
        }
        message_memory_free(&memory);
    }
    uv_fs_req_cleanup(&listing);
    return all_are_sound;
}
