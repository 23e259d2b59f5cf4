#include "client/system/home.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const struct {
    enum path_home home;
    const char *file;
    const char *label;
} items[HOME_ITEM_COUNT] = {
    [HOME_SETTINGS] = {PATH_CONFIG, "config.json", "settings"},
    [HOME_STANDINGS] = {PATH_DATA, "standings.db", "standings"},
    [HOME_REPLAYS] = {PATH_DATA, "replays", "replays"},
    [HOME_SEATS] = {PATH_STATE, "seats", "seats"},
    [HOME_LOG] = {PATH_STATE, "server.log", "logs"},
};

struct path home_file(enum home_item item, struct failure *why)
{
    return path_home(items[item].home, items[item].file, why);
}

/* Cuts `path` down to the nearest file or folder that is not simply missing. */
static void cut_missing_part(char *path)
{
    while (access(path, F_OK) != 0 && errno == ENOENT) {
        char *slash = strrchr(path, '/');
        if (!slash || slash == path) {
            snprintf(path, PATH_SIZE, "%s", slash ? "/" : ".");
            return;
        }
        *slash = '\0';
    }
}

bool home_can_keep(enum home_item item, struct failure *why)
{
    const struct path path = home_file(item, why);
    if (!path.text[0]) {
        return false;
    }
    /* Settings that are read-only on purpose still last, and saving them says so. */
    if (item == HOME_SETTINGS && access(path.text, R_OK) == 0) {
        return true;
    }
    struct path nearest = path;
    cut_missing_part(nearest.text);
    return access(nearest.text, R_OK | W_OK) == 0 ||
           FAIL(why, "%s: %s", path.text, strerror(errno));
}

bool home_can_keep_all(struct failure *why)
{
    const char *lost[HOME_ITEM_COUNT + 1] = {0};
    int count = 0;
    for (enum home_item item = 0; item < HOME_ITEM_COUNT; item++) {
        if (!home_can_keep(item, count == 0 ? why : NULL)) {
            lost[count++] = items[item].label;
        }
    }
    if (count > 0) {
        failure_prefix(why, "No %s will be kept here: ", names_join(lost).text);
    }
    return count == 0;
}
