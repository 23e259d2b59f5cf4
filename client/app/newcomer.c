#include "client/app/newcomer.h"

#include <string.h>

#include "client/system/files.h"
#include "common/language.h"
#include "common/os/disk.h"

enum {
    FILE_SIZE_MAX = 1024
};

const struct basic basics[BASIC_COUNT] = {
    {N_("left"), ACTION_LEFT, ACTION_LEFT_WALL}, {N_("right"), ACTION_RIGHT, ACTION_RIGHT_WALL},
    {N_("turn"), ACTION_CW, ACTION_CCW},         {N_("down"), ACTION_DOWN, ACTION_FLOOR},
    {N_("drop"), ACTION_DROP, ACTION_DROP},      {N_("hold"), ACTION_HOLD, ACTION_HOLD},
};

void newcomer_note(struct newcomer *newcomer, enum action action)
{
    for (int i = 0; i < BASIC_COUNT; i++) {
        if (!newcomer->used[i] && (action == basics[i].action || action == basics[i].twin)) {
            newcomer->used[i] = newcomer->unsaved = true;
        }
    }
}

/* The file has the word of each used key on a line. */
#define USED_KEYS_FILE path_home(PATH_STATE, "used-keys", NULL).text

void newcomer_load(struct newcomer *newcomer)
{
    struct buffer text = {0};
    newcomer->is_new = !disk_read_text(USED_KEYS_FILE, FILE_SIZE_MAX, &text, NULL);
    for (int i = 0; !newcomer->is_new && text.length > 0 && i < BASIC_COUNT; i++) {
        newcomer->used[i] = strstr(text.bytes, basics[i].word) != NULL;
    }
    buffer_free(&text);
}

void newcomer_save(struct newcomer *newcomer)
{
    if (!newcomer->unsaved) {
        return;
    }
    struct buffer text = {0};
    for (int i = 0; i < BASIC_COUNT; i++) {
        if (newcomer->used[i]) {
            buffer_append_text(&text, basics[i].word);
            buffer_append_text(&text, "\n");
        }
    }
    newcomer->unsaved = !files_replace(USED_KEYS_FILE, &text, NULL);
    buffer_free(&text);
}
