#include "server/archive/best_replays.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "server/archive/data_files.h"

enum {
    FILE_BYTES_MAX = 64 * 1024 * 1024,
    FILE_PATH_SIZE = PATH_SIZE + sizeof BEST_REPLAYS_FILE,
};

static void path_beside(const char *neighbour, const char *name, char path[FILE_PATH_SIZE])
{
    const int directory_length = (int)(strrchr(neighbour, '/') - neighbour);
    snprintf(path, FILE_PATH_SIZE, "%.*s/%s", directory_length, neighbour, name);
}

/* A reader finds the old file or the new one, whole. A failure leaves its cause in errno. */
static bool replace_file(const char *path, const struct buffer *text)
{
    char draft[FILE_PATH_SIZE + sizeof ".new"];
    snprintf(draft, sizeof draft, "%s.new", path);
    const int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) {
        return false;
    }
    const bool written = disk_write_all(file, text);
    return close(file) == 0 && written && rename(draft, path) == 0;
}

void best_replays_publish(struct database *database)
{
    struct buffer text = {0};
    sqlite3_stmt *row =
        database_query(database, "SELECT DISTINCT replay FROM bests WHERE replay IS NOT NULL", "");
    while (database_step(database, row)) {
        buffer_append_text(&text, database_text(row, 0));
        buffer_append_text(&text, "\n");
    }
    sqlite3_finalize(row);
    char path[FILE_PATH_SIZE];
    path_beside(database->path, BEST_REPLAYS_FILE, path);
    if (!database->failed && !replace_file(path, &text)) {
        struct failure why;
        failure_set(&why, "cannot write " BEST_REPLAYS_FILE " beside it: %s", strerror(errno));
        database_fail(database, why.text);
    }
    buffer_free(&text);

    /* A list of replays marks the bests, and is kept until the folder's timestamp changes. */
    path_beside(database->path, REPLAYS_FOLDER, path);
    utimensat(AT_FDCWD, path, NULL, 0);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

struct best_replays best_replays_read(const char *folder)
{
    char path[FILE_PATH_SIZE];
    path_beside(folder, BEST_REPLAYS_FILE, path);
    struct best_replays bests = {0};
    struct failure ignored;
    if (!disk_read_text(path, FILE_BYTES_MAX, &bests.text, &ignored) || bests.text.length == 0) {
        return bests;
    }
    size_t lines = 1;
    for (size_t i = 0; i < bests.text.length; i++) {
        lines += bests.text.bytes[i] == '\n';
    }
    bests.names = must_alloc(lines, sizeof *bests.names);
    char *rest = NULL;
    for (char *name = strtok_r(bests.text.bytes, "\n", &rest); name;
         name = strtok_r(NULL, "\n", &rest)) {
        bests.names[bests.count++] = name;
    }
    qsort(bests.names, (size_t)bests.count, sizeof *bests.names, by_name);
    return bests;
}

bool best_replays_include(const struct best_replays *bests, const char *name)
{
    return bests->count > 0 &&
           bsearch(&name, bests->names, (size_t)bests->count, sizeof *bests->names, by_name);
}

void best_replays_free(struct best_replays *bests)
{
    buffer_free(&bests->text);
    free(bests->names);
}
