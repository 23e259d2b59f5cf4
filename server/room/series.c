#include "server/room/series.h"

#include <stdlib.h>

static struct series_score *find_score(const struct series *series, int32_t id)
{
    for (int i = 0; i < series->score_count; i++) {
        if (series->scores[i].id == id) {
            return &series->scores[i];
        }
    }
    return NULL;
}

void series_free(struct series *series)
{
    free(series->scores);
}

void series_prepare(struct series *series)
{
    if (!series->under_way) {
        series->score_count = 0;
    }
}

int32_t series_add_win(struct series *series, int32_t id)
{
    struct series_score *score = find_score(series, id);
    if (!score) {
        series->scores =
            must_resize(series->scores, (size_t)series->score_count + 1, sizeof *series->scores);
        score = &series->scores[series->score_count++];
        *score = (struct series_score){.id = id};
    }
    return ++score->wins;
}

int32_t series_wins(const struct series *series, int32_t id)
{
    const struct series_score *score = find_score(series, id);
    return score ? score->wins : 0;
}

void series_forget(struct series *series, int32_t id)
{
    struct series_score *score = find_score(series, id);
    if (score) {
        *score = series->scores[--series->score_count];
    }
}
