#include "server/bot_duels/cpu_time.h"
#include "common/util/base.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Fields of /proc/PID/stat, numbered as in proc(5). */
enum {
    STAT_STATE = 3, /* the first after the name */
    STAT_GROUP = 5,
    STAT_FIRST_TIME = 14,
    STAT_LAST_TIME = 17,
};

double cpu_time_of_thread(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static bool read_stat(const char *pid, char *line, int size)
{
    FILE *file = fopen(FORMAT("/proc/%s/stat", pid), "re");
    const bool read = file && fgets(line, size, file);
    if (file) {
        fclose(file);
    }
    return read;
}

/* Returns false if the process is not in the group. */
static bool add_clock_ticks(const char *pid, int group, long *ticks)
{
    char line[1024];
    char *after_name = read_stat(pid, line, sizeof line) ? strrchr(line, ')') : NULL;
    char *rest = NULL;
    const char *word = after_name ? strtok_r(after_name + 1, " ", &rest) : NULL;
    int field = STAT_STATE;
    for (; word && field <= STAT_LAST_TIME; field++, word = strtok_r(NULL, " ", &rest)) {
        const long value = strtol(word, NULL, 10);
        if (field == STAT_GROUP && value != group) {
            return false;
        }
        *ticks += field >= STAT_FIRST_TIME ? value : 0;
    }
    return field > STAT_LAST_TIME;
}

bool cpu_time_of_group(int group, double *seconds)
{
    DIR *processes = opendir("/proc");
    if (!processes) {
        return false;
    }
    long ticks = 0;
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        if (isdigit((unsigned char)entry->d_name[0])) {
            found |= add_clock_ticks(entry->d_name, group, &ticks);
        }
    }
    closedir(processes);
    *seconds = (double)ticks / (double)sysconf(_SC_CLK_TCK);
    return found;
}
