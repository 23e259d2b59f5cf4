#include "protocol/wire/scores.h"

#include <stdio.h>
#include <string.h>

#include "common/figures.h"

const char *scores_describe(const struct score *scores, int count, char out[SCORES_TEXT_SIZE])
{
    out[0] = '\0';
    if (count == 2) {
        snprintf(out, SCORES_TEXT_SIZE, "%s %d-%d %s", scores[0].name, scores[0].wins,
                 scores[1].wins, scores[1].name);
        return out;
    }
    for (int i = 0; i < count; i++) {
        const size_t used = strlen(out);
        const bool has_won = scores[i].wins > 0;
        snprintf(out + used, SCORES_TEXT_SIZE - used, "%s%s%s%s", i ? ", " : "", scores[i].name,
                 has_won ? " " : "", has_won ? figure_count(scores[i].wins).text : "");
    }
    return out;
}
