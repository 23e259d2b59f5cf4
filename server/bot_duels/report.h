/* An arena's score, in words or as JSON. Each function appends to `out`. */
#ifndef SERVER_BOT_DUELS_REPORT_H
#define SERVER_BOT_DUELS_REPORT_H

#include "server/bot_duels/scoreboard.h"

struct arena_report {
    const struct arena_terms *terms;
    struct arena_score score;
    double seconds;      /* that it has taken */
    const char *stopped; /* why it ended early, or NULL */
};

/* The range in which a bot's true share of wins lies, with 95% confidence. */
struct win_interval {
    double low, high;
};

struct win_interval arena_report_interval(int64_t wins, int64_t rounds);

/* A progress bar and the wins so far, on one line with no ending. */
void arena_report_progress(const struct arena_report *report, struct buffer *out);

void arena_report_text(const struct arena_report *report, struct buffer *out);
void arena_report_json(const struct arena_report *report, struct buffer *out);

#endif
