#include "server/replays/replay_dir.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/disk.h"
#include "common/util/text.h"
#include "protocol/replay/replay.h"
#include "server/database/best_replays.h"
#include "server/support/secret.h"

#define STEM "########-######-###-######" /* # is a hex digit */
#define KEY "-################"
#define FINISHED ".jsonl"
#define UNFINISHED ".part"

enum {
    BLOCK_SIZE = 4096,         /* what a file costs at least, which also bounds their number */
    RECOUNT_SECONDS = 60,      /* another server may be writing here too */
    AHEAD_SECONDS = 24 * 3600, /* more than a clock that is only in the wrong time zone */
    PLACES_FOR_BESTS = LISTED_REPLAYS_MAX / 2,
};

struct replay_file {
    char name[REPLAY_NAME_SIZE];
    int64_t size;
    bool is_ahead; /* of the clock, so either it or the clock is wrong */
};

/* Oldest first. Whatever is dated ahead of the clock was recorded before all that is not. */
struct replay_files {
    struct replay_file *all;
    int count;
};

struct words replay_dir_format_time(time_t moment)
{
    struct tm parts;
    struct words words;
    strftime(words.text, sizeof words.text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&moment, &parts));
    return words;
}

struct words replay_dir_make_name(struct timespec started, uint64_t room_key)
{
    char stamp[16];
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&started.tv_sec, &parts));
    return words_of("%s-%03ld-%06" PRIx64 "%s" FINISHED, stamp, started.tv_nsec / 1000000,
                    secret_number() & 0xFFFFFF,
                    room_key == OPEN_ROOM ? "" : FORMAT("-%016" PRIx64, room_key));
}

static bool matches(const char *name, const char *pattern)
{
    for (; *pattern && *name; name++, pattern++) {
        if (*pattern == '#' ? !strchr("0123456789abcdef", *name) : *pattern != *name) {
            return false;
        }
    }
    return *pattern == *name;
}

bool replay_dir_offers(const char *name, uint64_t room_key)
{
    return matches(name, STEM FINISHED) ||
           (room_key != OPEN_ROOM && matches(name, FORMAT(STEM "-%016" PRIx64 FINISHED, room_key)));
}

static bool is_ours(const char *name)
{
    return matches(name, STEM FINISHED) || matches(name, STEM KEY FINISHED) ||
           matches(name, STEM FINISHED UNFINISHED) || matches(name, STEM KEY FINISHED UNFINISHED);
}

static int oldest_first(const void *one, const void *other)
{
    const struct replay_file *a = one;
    const struct replay_file *b = other;
    return a->is_ahead != b->is_ahead ? b->is_ahead - a->is_ahead : strcmp(a->name, b->name);
}

/* A folder that cannot be read has no entries. */
static struct replay_files scan(const struct replay_dir *dir, bool with_sizes)
{
    struct replay_files entries = {0};
    DIR *directory = opendir(dir->directory);
    const struct words horizon =
        replay_dir_make_name((struct timespec){time(NULL) + AHEAD_SECONDS, 0}, OPEN_ROOM);
    for (const struct dirent *found = NULL; directory && (found = readdir(directory));) {
        struct stat status = {0};
        if (!is_ours(found->d_name) ||
            (with_sizes && fstatat(dirfd(directory), found->d_name, &status, 0) != 0)) {
            continue;
        }
        entries.all = must_grow(entries.all, entries.count, sizeof *entries.all);
        struct replay_file *entry = &entries.all[entries.count++];
        memcpy(entry->name, found->d_name, strlen(found->d_name) + 1);
        entry->is_ahead = strcmp(entry->name, horizon.text) > 0;
        entry->size = (status.st_size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
    }
    if (directory) {
        closedir(directory);
    }
    if (entries.count > 0) {
        qsort(entries.all, (size_t)entries.count, sizeof *entries.all, oldest_first);
    }
    return entries;
}

/* Deletes the finished replays, or the unfinished ones, oldest first until `aim` bytes are left. */
static void delete_oldest(struct replay_dir *dir, struct replay_files entries, bool unfinished,
                          const char *spared, int64_t aim)
{
    for (int i = 0; i < entries.count && dir->used > aim; i++) {
        const struct replay_file *entry = &entries.all[i];
        const bool is_unfinished = strstr(entry->name, UNFINISHED) != NULL;
        if (is_unfinished == unfinished && strcmp(entry->name, spared) != 0) {
            unlink(PATH_IN(dir->directory, entry->name));
            dir->used -= entry->size;
        }
    }
}

/* The replays of bests and tournaments are outside the budget. Fails if there is no telling which
 * those are. */
static bool leave_out_bests(const struct replay_dir *dir, struct replay_files *entries)
{
    struct best_replays bests = best_replays_read(dir->database_path, true);
    int count = 0;
    for (int i = 0; i < entries->count; i++) {
        if (!best_replays_include(&bests, entries->all[i].name)) {
            entries->all[count++] = entries->all[i];
        }
    }
    entries->count = count;
    best_replays_free(&bests);
    return bests.are_known;
}

/* Once over the budget it makes a little room to spare, so that the next rounds need no count. An
 * unfinished replay may be a running round's, so those go last. */
static void trim(struct replay_dir *dir, const char *newest)
{
    struct replay_files entries = scan(dir, true);
    const bool may_delete = leave_out_bests(dir, &entries);
    int64_t others = 0;
    dir->counted_at = time(NULL);
    dir->used = 0;
    for (int i = 0; i < entries.count; i++) {
        dir->used += entries.all[i].size;
        others += strcmp(entries.all[i].name, newest) != 0 ? entries.all[i].size : 0;
    }
    dir->allowed = may_delete ? replay_budget_bytes(&dir->budget, others) : INT64_MAX;
    if (dir->used > dir->allowed) {
        const int64_t aim = dir->allowed / 32 * 31;
        delete_oldest(dir, entries, false, newest, aim);
        delete_oldest(dir, entries, true, newest, aim);
    }
    free(entries.all);
}

static struct path unfinished_path(const struct replay_dir *dir, const char *name)
{
    return path_of("%s/%s" UNFINISHED, dir->directory, name);
}

bool replay_dir_append(struct replay_dir *dir, const char *name, bool is_first,
                       const struct buffer *bytes, struct failure *why)
{
    const struct path path = unfinished_path(dir, name);
    if (is_first && !disk_make_parents(path.text, why)) {
        return false;
    }
    const bool written =
        disk_write_file(path.text, is_first ? O_CREAT | O_EXCL : O_APPEND, 0666, bytes) ||
        FAIL(why, "cannot write %s: %s", path.text, strerror(errno));
    if (!written && is_first) {
        unlink(path.text); /* not even its header is sure to be whole */
    }
    dir->used += (int64_t)bytes->length + (is_first ? BLOCK_SIZE : 0);
    if (dir->used > dir->allowed || llabs(time(NULL) - dir->counted_at) > RECOUNT_SECONDS) {
        trim(dir, strrchr(path.text, '/') + 1);
    }
    return written;
}

bool replay_dir_finish(struct replay_dir *dir, const char *name, struct failure *why)
{
    const struct path from = unfinished_path(dir, name);
    return rename(from.text, PATH_IN(dir->directory, name)) == 0 ||
           FAIL(why, "cannot rename %s: %s", from.text, strerror(errno));
}

void replay_dir_discard(struct replay_dir *dir, const char *name)
{
    unlink(unfinished_path(dir, name).text);
}

/* Replaces `out` with up to `size` bytes from `offset`, or from that far before the end if it is
 * negative. Returns the file's size, or -1. */
static int64_t read_span(const struct replay_dir *dir, const char *name, int64_t offset,
                         size_t size, struct buffer *out)
{
    struct stat status;
    buffer_truncate(out, 0);
    const int file =
        open(PATH_IN(dir->directory, name), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0) {
        return -1;
    }
    ssize_t count = -1;
    if (fstat(file, &status) == 0 && status.st_size <= REPLAY_BYTES_MAX) {
        const int64_t start = offset < 0 ? max_int(0, (int)(status.st_size + offset)) : offset;
        count = pread(file, buffer_reserve(out, size), size, start);
    }
    close(file);
    if (count < 0) {
        return -1;
    }
    buffer_commit(out, (size_t)count);
    return status.st_size;
}

static void add_result(const struct setup *setup, const struct result *result,
                       struct replay_summary *summary)
{
    summary->ticks = result->ticks;
    summary->score_count = min_int(result->ranking_count, LISTED_SCORES_MAX);
    for (int i = 0; i < summary->score_count; i++) {
        const struct placing *placing = &result->ranking[i];
        const int index = setup_find_seat(setup, placing->id);
        const struct seat *seat = index >= 0 ? &setup->seats[index] : &(struct seat){0};
        summary->scores[i] = (struct score){placing->name, seat->wins + placing->won};
        if (i == 0 && placing->won) {
            summary->winner = placing->name;
            summary->team = seat->team;
        }
    }
}

/* The summary points into the two lines, which the caller frees in any case. */
static bool summarise(const struct replay_dir *dir, const char *name, struct replay_line lines[2],
                      struct replay_summary *summary)
{
    struct buffer span = {0};
    const int64_t size = read_span(dir, name, 0, REPLAY_LINE_MAX, &span);
    if (size > 0) {
        buffer_truncate(&span, strcspn(span.bytes, "\n"));
    }
    const bool has_header =
        size > 0 && replay_line_decode(span.bytes, span.length, NULL, &lines[0], NULL) == DECODED &&
        lines[0].type == REPLAY_HEADER;
    if (has_header) {
        const struct replay_header *header = &lines[0].header;
        *summary = (struct replay_summary){
            .name = name,
            .started = header->started,
            .room = header->room,
            .game = game_names(header->setup.settings.rules, header->setup.settings.mode),
            .goal = header->setup.settings.goal,
            .players = header->setup.seat_count,
            .bytes = (int32_t)size};
    }
    if (has_header && read_span(dir, name, -REPLAY_LINE_MAX, REPLAY_LINE_MAX, &span) > 0) {
        buffer_truncate(&span, span.length - 1);
        const char *last = strrchr(span.bytes, '\n');
        if (last && replay_line_decode(last, strlen(last), NULL, &lines[1], NULL) == DECODED &&
            lines[1].type == REPLAY_END) {
            add_result(&lines[0].header.setup, &lines[1].end.result, summary);
        }
    }
    buffer_free(&span);
    return has_header;
}

/* Fills in `names`, newest first, and returns their number. They are the newest replays, but the
 * last of those give way to older bests, which would otherwise be out of a player's reach. */
static int choose_listed(struct replay_files entries, uint64_t room_key,
                         const struct best_replays *bests, const char *names[LISTED_REPLAYS_MAX])
{
    int bests_due = 0;
    for (int i = 0; i < entries.count && bests_due < PLACES_FOR_BESTS; i++) {
        const char *name = entries.all[i].name;
        bests_due += best_replays_include(bests, name) && replay_dir_offers(name, room_key);
    }
    int count = 0;
    for (int i = entries.count - 1; i >= 0 && count < LISTED_REPLAYS_MAX; i--) {
        const char *name = entries.all[i].name;
        const bool is_due = bests_due > 0 && best_replays_include(bests, name);
        if ((is_due || count + bests_due < LISTED_REPLAYS_MAX) &&
            replay_dir_offers(name, room_key)) {
            names[count++] = name;
            bests_due -= is_due;
        }
    }
    return count;
}

void replay_dir_list(const struct replay_dir *dir, uint64_t room_key, struct buffer *out)
{
    const struct replay_files entries = scan(dir, false);
    struct replay_summary summaries[LISTED_REPLAYS_MAX];
    struct replay_line(*lines)[2] = must_alloc(LISTED_REPLAYS_MAX, sizeof *lines);
    struct best_replays bests = best_replays_read(dir->database_path, false);
    const char *names[LISTED_REPLAYS_MAX];
    const int tried = choose_listed(entries, room_key, &bests, names);
    int32_t count = 0;
    for (int i = 0; i < tried; i++) {
        count += summarise(dir, names[i], lines[i], &summaries[count]);
    }
    for (int i = 0; i < count; i++) {
        summaries[i].best = best_replays_include(&bests, summaries[i].name);
    }
    best_replays_free(&bests);
    reply_encode(&(struct reply){.type = REPLY_REPLAYS, .replays = {summaries, count}}, out);
    for (int i = 0; i < tried; i++) {
        replay_line_free(&lines[i][0]);
        replay_line_free(&lines[i][1]);
    }
    free(lines);
    free(entries.all);
}

/* Cuts off a character that the span's end has split. Fails if the rest is not clean text. */
static bool trim_to_text(struct buffer *span)
{
    for (int cut = 0; cut < 3 && span->length > 1 && !text_is_utf8(span->bytes, span->length);
         cut++) {
        buffer_truncate(span, span->length - 1);
    }
    return text_is_utf8(span->bytes, span->length) && strlen(span->bytes) == span->length;
}

bool replay_dir_read_part(const struct replay_dir *dir, const char *name, int32_t offset,
                          struct buffer *out, struct failure *why)
{
    struct buffer span = {0};
    const int64_t size = read_span(dir, name, offset, REPLAY_PART_BYTES, &span);
    const bool read = (size >= 0 || FAIL(why, "there is no replay named %s", name)) &&
                      (trim_to_text(&span) || FAIL(why, "%s is not text at that offset", name));
    if (read) {
        const bool last = offset + (int64_t)span.length >= size;
        reply_encode(&(struct reply){.type = REPLY_REPLAY_PART,
                                     .replay_part = {name, offset, span.bytes, last}},
                     out);
    }
    buffer_free(&span);
    return read;
}

bool replay_dir_is_unfinished(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && strcmp(ending, UNFINISHED) == 0;
}
