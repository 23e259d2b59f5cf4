#include "server/room/room_log.h"

#include <stdarg.h>
#include <stdio.h>

void room_log_round(const struct room *room, const char *format, ...)
{
    char news[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(news, sizeof news, format, arguments);
    va_end(arguments);

    struct score scores[LISTED_SCORES_MAX];
    char players[LISTED_SCORES_MAX * (NAME_BYTES_MAX + 16) + 32] = "";
    const int32_t count = room_scores(room, scores);
    int length = 0;
    for (int i = 0; i < count; i++) {
        length += snprintf(players + length, sizeof players - (size_t)length, "%s%s %d",
                           i > 0 ? ", " : "", scores[i].name, scores[i].wins);
    }
    if (room->players > count) {
        snprintf(players + length, sizeof players - (size_t)length, " and %d more",
                 room->players - count);
    }
    log_note(room->rooms->log, "room %s: round %d %s (%s)", room->name, room->round_number, news,
             players);
}
