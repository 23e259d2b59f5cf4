#include "common/round.h"

const char *const spin_names[] = {"none", "mini", "full", NULL};
const char *const event_type_names[] = {"clear", "attack", "garbage", "out", NULL};
const char *const end_reason_names[] = {"last_standing", "draw",    "goal",
                                        "topped_out",    "aborted", NULL};
