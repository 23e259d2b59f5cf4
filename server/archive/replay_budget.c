#include "server/archive/replay_budget.h"

#include <stdio.h>
#include <string.h>

#include "common/os/disk.h"

enum {
    MIB = 1024 * 1024,
    FILE_BYTES_MAX = 64,
};

/* Returns 0 unless the file holds a figure and its line ending, which a cut write would lack. */
static int32_t read_figure(const char *path)
{
    struct buffer text = {0};
    struct failure ignored;
    uint64_t mib = 0;
    if (disk_read_text(path, FILE_BYTES_MAX, &text, &ignored) && text.length > 0) {
        const size_t digits = strcspn(text.bytes, " \r\n");
        const bool is_whole = digits < text.length;
        buffer_truncate(&text, digits);
        if (!is_whole || !decimal_parse(text.bytes, &mib) || mib > REPLAY_BUDGET_MAX_MIB) {
            mib = 0;
        }
    }
    buffer_free(&text);
    return (int32_t)mib;
}

/* A failure goes unreported: a disk that refuses this refuses replays too, and that is logged. */
static void write_figure(const char *path, int32_t mib)
{
    struct failure ignored;
    FILE *file = disk_make_parents(path, &ignored) ? fopen(path, "w") : NULL;
    if (file) {
        fprintf(file, "%d\n", mib);
        fclose(file);
    }
}

void replay_budget_publish(const struct replay_budget *budget)
{
    if (budget->given_mib > 0) {
        write_figure(budget->path, budget->given_mib);
    }
}

int64_t replay_budget_bytes(const struct replay_budget *budget, int64_t found)
{
    const int32_t mib = max_int(budget->given_mib, read_figure(budget->path));
    if (mib > 0) {
        return (int64_t)mib * MIB;
    }
    if (found > (int64_t)REPLAY_BUDGET_DEFAULT_MIB * MIB) {
        return INT64_MAX;
    }
    write_figure(budget->path, REPLAY_BUDGET_DEFAULT_MIB);
    return (int64_t)REPLAY_BUDGET_DEFAULT_MIB * MIB;
}
