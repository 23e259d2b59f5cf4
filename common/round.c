#include "common/round.h"

const char *const spun_names[] = {"T", "I", "O", "J", "L", "S", "Z", NULL};
const char *const spin_names[] = {"none", "mini", "full", NULL};
const char *const event_type_names[] = {"clear", "attack", "garbage", "out", "wipe", NULL};
const char *const end_reason_names[] = {"last_standing", "draw",    "goal",
                                        "topped_out",    "aborted", NULL};

int setup_find_seat(const struct setup *setup, int32_t id)
{
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (setup->seats[seat].id == id) {
            return seat;
        }
    }
    return -1;
}

bool setup_is_boss(const struct setup *setup, int seat)
{
    return mode_table[setup->settings.mode].has_boss && seat == setup->seat_count - 1;
}
