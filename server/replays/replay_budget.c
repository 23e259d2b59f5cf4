#include "server/replays/replay_budget.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/os/disk.h"

enum {
    MIB = 1024 * 1024,
    FILE_BYTES_MAX = 64,
    UNCLEAR = REPLAY_BUDGET_NOT_GIVEN - 1,
};

/* UNCLEAR for a file without a figure and its line ending, which a cut write would lack. */
static int32_t read_figure(const char *path)
{
    if (access(path, F_OK) != 0) {
        return REPLAY_BUDGET_NOT_GIVEN;
    }
    struct buffer text = {0};
    uint64_t mib = 0;
    bool is_valid = disk_read_text(path, FILE_BYTES_MAX, &text, NULL) && text.length > 0;
    if (is_valid) {
        const size_t digits = strcspn(text.bytes, " \r\n");
        const bool is_whole = digits < text.length;
        buffer_truncate(&text, digits);
        is_valid = is_whole && decimal_parse(text.bytes, &mib) && mib <= REPLAY_BUDGET_MAX_MIB;
    }
    buffer_free(&text);
    return is_valid ? (int32_t)mib : UNCLEAR;
}

static bool write_figure(const char *path, int32_t mib, struct failure *why)
{
    if (!disk_make_parents(path, why)) {
        return false;
    }
    FILE *file = fopen(path, "w");
    if (file) {
        fprintf(file, "%d\n", mib);
    }
    return (file && fclose(file) == 0) || FAIL(why, "%s: %s", path, strerror(errno));
}

bool replay_budget_open(struct replay_budget *budget, struct failure *why)
{
    const int32_t written = read_figure(budget->path);
    const int32_t mib = budget->given_mib == REPLAY_BUDGET_NOT_GIVEN ? written : budget->given_mib;
    budget->is_zero = mib == 0;
    if (mib == UNCLEAR) {
        return FAIL(why, "no replay is deleted until %s holds a number and a line ending",
                    budget->path);
    }
    if (mib != written && !write_figure(budget->path, mib, why)) {
        return FAIL_IN(why, "the replay budget holds for this run alone: ");
    }
    return true;
}

int64_t replay_budget_bytes(const struct replay_budget *budget, int64_t found)
{
    const int32_t written = read_figure(budget->path);
    const int32_t mib = max_int(budget->given_mib, written);
    if (mib > 0) {
        return (int64_t)mib * MIB;
    }
    if (mib == 0 || written == UNCLEAR || found > (int64_t)REPLAY_BUDGET_DEFAULT_MIB * MIB) {
        return INT64_MAX;
    }
    if (!write_figure(budget->path, REPLAY_BUDGET_DEFAULT_MIB, NULL)) {
        unlink(budget->path); /* the replays fail too, and that is told */
    }
    return (int64_t)REPLAY_BUDGET_DEFAULT_MIB * MIB;
}
