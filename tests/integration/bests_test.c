/* Which solo rounds set a personal best. */
#include "server/support/limits.h"
#include "tests/support/world.h"

static const char *const scored_modes[] = {"'mode':'marathon'", "'mode':'ultra'",
                                           "'mode':'endless'"};

static int count_bests(struct client *client)
{
    world_tick(1);
    client_say(client, "{'type':'list_standings'}");
    return client_await(client, REPLY_STANDINGS)->standings.best_count;
}

TEST_EACH(a_score_sets_a_best_when_topped_out_but_not_when_forfeited, COUNT_OF(scored_modes))
{
    world_start();
    world_keep_records();
    struct client *ada = world_player("ada", scored_modes[index]);
    struct client *fan = world_spectator("fan");
    client_ready(ada);
    world_tick(6);
    client_play(ada, "drop drop");
    client_say(ada, "{'type':'leave'}");
    world_tick(1);
    const struct placing *placing = &client_await(fan, REPLY_RESULT)->result.ranking[0];
    ck_assert(placing->forfeit && placing->score > 0);
    ck_assert_int_eq(count_bests(fan), 0);
    ck_assert_int_eq(fan->counts[REPLY_BEST], 0);

    world_jump(REST_MS);
    client_ready(client_join(ada, "main", "player", ""));
    world_tick(6);
    world_top_out(ada);
    ck_assert_int_eq(count_bests(fan), 1);
    ck_assert_int_eq(fan->counts[REPLY_BEST], 1);
}
