#include "server/export/export.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "protocol/wire/about.h"
#include "server/archive/data_files.h"
#include "server/database/columns.h"
#include "server/export/frames.h"
#include "server/export/spreadsheet.h"
#include "server/records/past_events.h"
#include "server/records/standings_db.h"
#include "server/web/page_files.h"

/* A page that is opened from disk can fetch nothing, but it can run scripts. So data comes as
 * those.
 */
#define SCRIPT_OPENING "globalThis.linefall = "
#define CLUB_FILE "linefall-club.js"

struct exporter {
    const char *data_directory, *folder;
    struct database database;
    struct buffer spreadsheet;
    struct failure *why;
};

static bool put(const struct exporter *exporter, const char *name, const struct buffer *bytes)
{
    const struct path path = path_of("%s/%s", exporter->folder, name);
    const struct path draft = path_of("%s.new", path.text);
    return (disk_write_file(draft.text, O_CREAT | O_TRUNC, 0666, bytes) &&
            rename(draft.text, path.text) == 0) ||
           FAIL(exporter->why, "cannot write %s: %s", path.text, strerror(errno));
}

/* Deletes the JSON. */
static bool put_script(const struct exporter *exporter, const char *name, cJSON *json)
{
    struct buffer script = {0};
    buffer_append_text(&script, SCRIPT_OPENING);
    json_print_and_delete(json, &script);
    const bool is_written = put(exporter, name, &script);
    buffer_free(&script);
    return is_written;
}

/* The page's modules and languages go into one script. Of its other files, the export needs a few.
 */
static bool put_page(const struct exporter *exporter)
{
    static const char *const copied[] = {
        "/export/index.html", "/export/load.js", "/export/export.css", "/styles/base.css",
        "/styles/event.css",  "/logo.svg",       "/icon.svg",          NULL};
    cJSON *modules = cJSON_CreateObject();
    bool is_written = true;
    for (const struct page_file *file = page_files; file->path; file++) {
        struct buffer bytes = {0};
        buffer_append(&bytes, file->plain.bytes, file->plain.size);
        if (names_find(copied, file->path) >= 0) {
            is_written = is_written && put(exporter, strrchr(file->path, '/') + 1, &bytes);
        } else if (strncmp(strrchr(file->path, '.'), ".js", strlen(".js")) == 0) { /* or .json */
            json_add(modules, file->path, cJSON_CreateString(bytes.bytes));
        }
        buffer_free(&bytes);
    }
    return put_script(exporter, "modules.js", modules) && is_written;
}

/* A replay that is missing or damaged is left out, and so is a locked room's. */
static bool put_replay(const struct exporter *exporter, const char *name, bool *is_there)
{
    const struct words script = words_of("replay-%s.js", name);
    *is_there = replay_dir_offers(name, OPEN_ROOM);
    if (!*is_there || access(PATH_IN(exporter->folder, script.text), F_OK) == 0) {
        return true;
    }
    cJSON *frames =
        frames_of(path_of("%s/" REPLAYS_FOLDER "/%s", exporter->data_directory, name).text);
    *is_there = frames != NULL;
    return !frames || put_script(exporter, script.text, frames);
}

/* The last match that the champion played stands for a final in a format that has none. */
static const cJSON *find_final(const cJSON *record)
{
    const cJSON *final = NULL;
    const cJSON *match = NULL;
    cJSON_ArrayForEach (match, json_member(record, "matches")) {
        if (json_member(match, "replays") &&
            cJSON_Compare(json_member(match, "winner"), json_member(record, "champion"), true)) {
            final = match;
        }
    }
    return final;
}

/* Leaves in the record only the replays that it has written. */
static bool put_finals(const struct exporter *exporter, cJSON *record)
{
    const cJSON *final = find_final(record);
    cJSON *match = NULL;
    bool is_written = true;
    cJSON_ArrayForEach (match, json_member(record, "matches")) {
        const char *bracket = cJSON_GetStringValue(json_member(match, "bracket"));
        const bool is_final =
            match == final || (bracket && strcmp(bracket, bracket_names[BRACKET_FINAL]) == 0);
        cJSON *replays = cJSON_GetObjectItemCaseSensitive(match, "replays");
        for (int i = cJSON_GetArraySize(replays) - 1; i >= 0; i--) {
            const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(replays, i));
            bool is_there = false;
            is_written =
                is_written && (!is_final || !name || put_replay(exporter, name, &is_there));
            if (!is_there) {
                cJSON_DeleteItemFromArray(replays, i);
            }
        }
    }
    return is_written;
}

/* Each has a transaction of its own, so that a server's writes never wait for long. */
static bool put_tournament(struct exporter *exporter, const struct past_tournament *past)
{
    database_begin(&exporter->database, false);
    cJSON *record = past_events_read(&exporter->database, past->key);
    const bool is_ready =
        database_end(&exporter->database, exporter->why) && put_finals(exporter, record);
    if (!is_ready || !record) {
        cJSON_Delete(record);
        return is_ready;
    }
    spreadsheet_add(&exporter->spreadsheet, past, record);
    return put_script(exporter, FORMAT("tournament-%s.js", column_of_key(past->key).text), record);
}

static cJSON *json_of(const struct reply *reply)
{
    struct buffer line = {0};
    reply_encode(reply, &line);
    return json_from_buffer(&line);
}

/* Fills in `list`, and returns all that the front page shows. It needs a transaction. */
static cJSON *describe_club(struct database *database, struct reply *list)
{
    cJSON *club = cJSON_CreateObject();
    struct buffer about = {0};
    struct buffer standings = {0};
    about_encode(&(struct about){.server = ""}, &about);
    standings_db_list(database, &standings);
    json_add(club, "about", json_from_buffer(&about));
    json_add(club, "standings", json_from_buffer(&standings));

    sqlite3_stmt *row = database_query(database, "SELECT count(*) FROM tournaments", "");
    const int32_t count = database_step(database, row) ? column_number(row, 0) : 0;
    struct past_tournament *all =
        message_memory_alloc(&list->memory, (size_t)count + 1, sizeof *all);
    list->tournaments.all = all;
    list->tournaments.count = past_events_list(database, all, count, &list->memory);
    json_add(club, "list", json_of(list));

    cJSON *seasons = cJSON_AddArrayToObject(club, "seasons");
    struct season_info season;
    for (int32_t ago = 0; (season = past_events_season(database, ago, &list->memory)).name; ago++) {
        cJSON *item = cJSON_CreateObject();
        schema_write(season_fields, &season, item);
        cJSON_AddItemToArray(seasons, item);
    }
    return club;
}

static bool is_empty(const char *folder)
{
    DIR *directory = opendir(folder);
    int entries = 0;
    for (const struct dirent *found = NULL; directory && (found = readdir(directory));) {
        entries += found->d_name[0] != '.';
    }
    return directory && closedir(directory) == 0 && entries == 0;
}

static bool make_folder(const char *folder, struct failure *why)
{
    if (!disk_make_parents(folder, why)) {
        return false;
    }
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        return FAIL(why, "cannot create %s: %s", folder, strerror(errno));
    }
    return is_empty(folder) || access(PATH_IN(folder, CLUB_FILE), F_OK) == 0 ||
           FAIL(why, "%s is neither an empty folder nor an earlier export", folder);
}

bool export_write(const char *data_directory, const char *folder, struct failure *why)
{
    struct exporter exporter = {.data_directory = data_directory, .folder = folder, .why = why};
    struct reply list = {.type = REPLY_TOURNAMENTS};
    COPY_TEXT(exporter.database.path, PATH_IN(data_directory, DATABASE_FILE));
    if (!database_exists(&exporter.database)) {
        return FAIL(why, "there are no results in %s", data_directory);
    }
    database_begin(&exporter.database, false);
    cJSON *club = describe_club(&exporter.database, &list);
    bool is_written = database_end(&exporter.database, why) && make_folder(folder, why);
    if (is_written) {
        is_written = put_script(&exporter, CLUB_FILE, club);
    } else {
        cJSON_Delete(club);
    }
    spreadsheet_begin(&exporter.spreadsheet);
    for (int32_t i = list.tournaments.count - 1; is_written && i >= 0; i--) {
        is_written = put_tournament(&exporter, &list.tournaments.all[i]);
    }
    is_written =
        is_written && put(&exporter, "matches.csv", &exporter.spreadsheet) && put_page(&exporter);
    buffer_free(&exporter.spreadsheet);
    reply_free(&list);
    return is_written;
}
