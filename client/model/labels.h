/* Games and dates as people read them. */
#ifndef CLIENT_MODEL_LABELS_H
#define CLIENT_MODEL_LABELS_H

#include "common/figures.h"
#include "protocol/wire/reply.h"

/* modern sprint 20. `goal` may be 0. */
struct words label_game(struct game_names game, int32_t goal);

/* The same, but without the usual rule set, and saying if it is unranked. */
struct words label_history(const struct history_game *game);

/* A match's room goes by its stage. That is NULL for any other. */
struct words label_room(const char *stage, const char *name);

struct words label_players(int32_t count); /* 2 players */

/* A server's UTC time, in the local zone: 12-25 19:04, and 2026-12-25. "" for NULL. */
struct words label_time(const char *utc);
struct words label_date(const char *utc);

/* A time or a score, or both for a mode from a later release. */
struct words label_best(const struct best *best);

/* A run's result: 1:42.35, 12,400 or 48.5 apm */
struct words label_result(enum measure measure, int32_t result);

#endif
