#include "common/forecast.h"

bool forecast_moves(const struct moves *table, const struct floors *floors, int depth,
                    struct moves *moves)
{
    bool is_true = floors->count > 0 && floors->count == table->landing_count;
    for (int i = 0; is_true && i < table->count; i++) {
        struct pose *pose = &moves->poses[i];
        *pose = table->poses[i];
        pose->ghost = (int16_t)(pose->ghost + floors->rows[pose->landing]);
        is_true = pose->piece.y - depth >= pose->ghost;
    }
    moves->count = is_true ? table->count : 0;
    moves->landing_count = is_true ? table->landing_count : 0;
    moves->depth = is_true ? depth : 0;
    return is_true;
}
