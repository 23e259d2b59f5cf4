#include "protocol/wire/scores.h"

#include <stdio.h>
#include <string.h>

#include "common/figures.h"

struct words scores_describe(const struct score *scores, int count)
{
    if (count == 2) {
        return words_of("%s %d-%d %s", scores[0].name, scores[0].wins, scores[1].wins,
                        scores[1].name);
    }
    struct words list = {""};
    for (int i = 0; i < count; i++) {
        list = words_of("%s%s%s%s", list.text, i ? ", " : "", scores[i].name,
                        scores[i].wins > 0 ? FORMAT(" %d", scores[i].wins) : "");
    }
    return list;
}
