#include "client/config/practice_options.h"

#include <string.h>
#include <unistd.h>

#include "common/lessons.h"
#include "common/os/disk.h"
#include "protocol/fumen/fumen.h"
#include "protocol/schema/setting_text.h"

static bool read_file(const char *path, struct settings_patch *patch, struct failure *why)
{
    struct buffer text = {0};
    buffer_append_text(&text, "");
    const bool read = disk_read_text(path, FUMEN_BYTES_MAX, &text, why) &&
                      setting_text_read(SETTING_BOARD, text.bytes, patch, why);
    if (!read) {
        failure_prefix(why, "%s: ", path);
    }
    buffer_free(&text);
    return read;
}

/* Every fumen has an @, which a URL may escape. So any other word but a lesson's name is a file,
 * even a missing one. */
static bool read_board(const char *word, struct settings_patch *patch, struct failure *why)
{
    const bool may_be_fumen =
        !*word || strchr(word, '@') || strstr(word, "%40") || lesson_offer_find(word);
    if (may_be_fumen && access(word, F_OK) != 0) {
        return setting_text_read(SETTING_BOARD, word, patch, why);
    }
    if (strcmp(word, "-") != 0 && !strpbrk(word, "./") && access(word, F_OK) != 0) {
        return FAIL(why, "no file or lesson is named %s", word);
    }
    return read_file(word, patch, why);
}

bool practice_options_read(const char *board, const char *queue, int32_t page, int32_t gravity,
                           struct settings_patch *patch, struct failure *why)
{
    if (board && !read_board(board, patch, why)) {
        return FAIL_IN(why, "--board: ");
    }
    if (queue && !setting_text_read(SETTING_QUEUE, queue, patch, why)) {
        return FAIL_IN(why, "--queue: ");
    }
    if (page > 0) {
        patch->given |= 1U << SETTING_PAGE;
        patch->values.page = page;
    }
    if (gravity > 0) {
        patch->given |= 1U << SETTING_GRAVITY | 1U << SETTING_LEVEL;
        patch->values.gravity = true;
        patch->values.level = gravity;
    }
    return true;
}
