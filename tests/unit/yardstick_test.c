#include "common/bot/pilot.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

/* The digest is from the same loop in version 1.0, with its level 5. */
TEST(the_yardstick_makes_the_moves_of_version_1_0)
{
    struct engine engine = rig_engine(RULES_MODERN, MODE_VERSUS);
    uint64_t digest = 0;
    for (int piece = 0; piece < 60; piece++) {
        if (piece % 9 == 8) {
            engine_receive(&engine, 1 + piece % 5, piece % FIELD_WIDTH, 1);
        }
        rig_wait(&engine, 12);
        const struct bot_position position = bot_position_of(&engine);
        struct route route;
        ck_assert(
            route_find(&position, 0, planner_think(&position, &bot_yardstick, piece), &route));
        while (route.length > 0) {
            rig_try(&engine, route.actions[--route.length]);
        }
        for (int x = 0; x < FIELD_WIDTH; x++) {
            digest = digest * 1000003 + engine.board.grid.columns[x];
        }
    }
    ck_assert_uint_eq(digest, UINT64_C(16428610512997373147));
}
