#include "server/bot_duels/terms.h"

#include <stdio.h>
#include <string.h>

bool arena_side_find(const char *name, const struct bot_offers *offers, struct arena_side *side,
                     struct failure *why)
{
    const int offer = bot_offers_find(offers, name);
    uint64_t level = 0;
    *side = (struct arena_side){.level = bot_level(BOT_LEVEL_MAX)};
    COPY_TEXT(side->name, offer >= 0 ? offers->names[offer] : name);
    if (offer >= 0) {
        side->command = offers->commands[offer];
        memcpy(side->label, side->name, sizeof side->label);
    } else if (decimal_parse(name, &level) && level >= 1 && level <= BOT_LEVEL_MAX) {
        side->level = bot_level((int)level);
        snprintf(side->label, sizeof side->label, "level %d", (int)level);
    } else {
        return FAIL(why, "unknown bot '%s': give a level from 1 to %d, or a name from --bot", name,
                    BOT_LEVEL_MAX);
    }
    return true;
}
