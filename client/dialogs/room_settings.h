/* Rows for a room's settings, from the table in common/settings.h. */
#ifndef CLIENT_DIALOGS_ROOM_SETTINGS_H
#define CLIENT_DIALOGS_ROOM_SETTINGS_H

#include "client/widgets/menu.h"

/* The row's argument is `id`. Without an `act`, it is only there to be read. */
struct menu_row *room_settings_add_row(struct menu *menu, const struct settings *settings,
                                       enum setting_id id, row_action *act);

/* Changes any setting but the seed. */
void room_settings_step(struct settings *settings, enum setting_id id, enum press press);

/* The goal after a press, among those that the mode offers. Both ends go round. */
int32_t room_settings_step_goal(enum mode mode, int32_t goal, enum press press);

#endif
