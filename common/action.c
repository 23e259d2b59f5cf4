#include "common/action.h"

#include <stddef.h>

#include "common/language.h"

const char *const action_names[] = {"left", "right", "down", "left_wall", "right_wall", "floor",
                                    "cw",   "ccw",   "flip", "drop",      "hold",       NULL};

const char *const target_mode_names[] = {N_("random"),  N_("attackers"), N_("leader"),
                                         N_("weakest"), N_("chosen"),    NULL};

const char *const command_type_names[] = {"action", "target", "away", "back", "forfeit", "abort",
                                          "late",   "wait",   "miss", "undo", NULL};
