#include "server/archive/room_files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

#include "common/help.h"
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
    PERSON_KEY_FIELDS(key),
    {FIELD(token, shown_text), .max = DIGEST_STORED_SIZE - 1},
    {FIELD(wins, int), .max = UINT8_MAX, OPTIONAL},
    {FIELD(team, int), .max = TEAMS_MAX, OPTIONAL},
    {FIELD(handicap, int), .max = HANDICAP_MAX, OPTIONAL},
    {FIELD(form, int), .max = FORM_MAX, OPTIONAL},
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

/* It is not synced, so after a power cut a room may be gone. */
bool room_files_write(const char *directory, uint64_t key, const struct buffer *text,
                      struct failure *why)
{
    const struct path path = path_of("%s/" ROOMS_FOLDER "/%016" PRIx64 ENDING, directory, key);
    return disk_make_parents(path.text, why) &&
           ((text->length > 0 ? disk_replace(path.text, 0, text)
                              : unlink(path.text) == 0 || errno == ENOENT) ||
            FAIL(why, ROOMS_FOLDER ": %s", strerror(errno)));
}

void room_files_touch(const char *directory)
{
    utimensat(AT_FDCWD, PATH_IN(directory, ROOMS_FOLDER), NULL, 0);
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
    const struct path folder = path_of("%s/" ROOMS_FOLDER, directory);
    struct stat status;
    if (stat(folder.text, &status) != 0) {
        return true;
    }
    const bool is_recent = llabs(time(NULL) - status.st_mtime) <= age_max;
    bool all_are_sound = true;
    uv_fs_t listing;
    uv_fs_scandir(NULL, &listing, folder.text, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;) {
        const char *ending = strrchr(entry.name, '.');
        struct saved_room room = {0};
        struct message_memory memory = {0};
        struct failure cause;
        const struct path path = path_of("%s/%s", folder.text, entry.name);
        const bool is_wanted = is_recent && ending && strcmp(ending, ENDING) == 0;
        const bool is_read = is_wanted && read_room(path.text, &room, &memory, &cause);
        if (is_wanted && !is_read) {
            all_are_sound = FAIL(why, "%s: %s", path.text, cause.text);
        }
        if (!is_read || !take(context, &room)) {
            unlink(path.text);
        }
        message_memory_free(&memory);
    }
    uv_fs_req_cleanup(&listing);
    return all_are_sound;
}
