/* Games and dates as people read them. Each comes back by value, as a figure does. */
#ifndef CLIENT_MODEL_LABELS_H
#define CLIENT_MODEL_LABELS_H

#include "common/figures.h"
#include "protocol/wire/reply.h"

struct game_label {
    char text[2 * NAME_BYTES_MAX + 32];
};

/* modern sprint 20. `goal` may be 0. */
struct game_label label_game(struct game_names game, int32_t goal);

/* The same, but without the usual rule set, and saying if it is unranked. */
struct game_label label_history(const struct history_game *game);

/* A server's UTC time, in the local zone: Dec 25 19:04, and 2026-12-25. "" for NULL. */
struct figure label_time(const char *utc);
struct figure label_date(const char *utc);

/* A time or a score, or both for a mode from a later release. */
struct figure label_best(const struct best *best);

/* A run's result: 1:42.35, 12,400 or 48.5 apm */
struct figure label_result(enum measure measure, int32_t result);

#endif
