#include "server/room/room_log.h"

#include <stdarg.h>
#include <stdio.h>

void room_log_round(const struct room *room, const char *news)
{
    struct score scores[LISTED_SCORES_MAX];
    struct words players = {""};
    const int32_t count = room_scores(room, scores);
    for (int i = 0; i < count; i++) {
        players =
            words_of("%s%s%s %d", players.text, i > 0 ? ", " : "", scores[i].name, scores[i].wins);
    }
    log_note(room->rooms->log, "room %s: round %d %s (%s%s)", room->name, room->round_number, news,
             players.text,
             room->players > count ? FORMAT(" and %d more", room->players - count) : "");
}
