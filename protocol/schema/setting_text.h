/* The settings that are written as text: the seed, and a practice game's board and queue. Messages,
 * the command line and prompts all read them here. */
#ifndef PROTOCOL_SCHEMA_SETTING_TEXT_H
#define PROTOCOL_SCHEMA_SETTING_TEXT_H

#include "common/phrase.h"
#include "common/settings.h"
#include "common/util/buffer.h"

enum {
    /* A `board` of this length fits in a client's line, whatever else the message holds. */
    SETTING_BOARD_BYTES_MAX = 3500
};

/* Puts a setting into the patch. NULL gives its default. A board also gives the queue: its quiz's,
 * or none; and the first page. A failure leaves the patch as it was. */
bool setting_text_read(enum setting_id id, const char *text, struct settings_patch *patch,
                       struct failure *why);

/* Appends its text, which is nothing for the default. */
void setting_text_write(enum setting_id id, const struct settings *settings, struct buffer *out);

/* Any setting's value, as people read it. */
struct phrase setting_text_describe(enum setting_id id, const struct settings *settings);

/* How the game differs from its preset. "" if it does not. */
struct words setting_text_house_rules(const struct settings *settings);

/* How to win, in one line. */
struct phrase setting_text_aim(const struct settings *settings);

#endif
