/* House rules and finding a duel, as clients meet them. */
#include "protocol/schema/setting_text.h"
#include "tests/support/cup.h"
#include "tests/support/guests.h"

TEST(everyone_sees_the_house_rules_which_make_the_round_unrated_until_they_are_undone)
{
    world_start();
    world_keep_records();
    struct client *ada = world_player("ada", "'rules':'league','previews':0,'garbage_delay':20");
    struct client *lin = world_player("lin", "");
    guest_ask(ada, "{'type':'configure','settings':{'hold':false,'attack_percent':200}}");
    world_settle();
    ck_assert_int_eq(client_room(lin)->unrated.sentence, SAY_unrated_house_rules);
    const struct words told = setting_text_house_rules(&client_room(lin)->settings);
    ck_assert_str_eq(told.text, "Previews 0, Hold off, Attack (%) 200");
    client_ready(ada);
    client_ready(lin);
    world_jump(1000);
    ck_assert(client_room(lin)->state == ROOM_PLAYING && !client_room(lin)->rated);
    ck_assert_int_eq(client_board(lin, lin->id)->view.next_count, 0);

    guest_ask(ada, "{'type':'abort'}");
    guest_ask(ada,
              "{'type':'configure','settings':{'previews':5,'hold':null,'attack_percent':null}}");
    world_settle();
    ck_assert_int_eq(client_room(lin)->unrated.sentence, SAY_NOTHING);
}

static const struct {
    const char *request, *cause;
} refused[] = {
    {"{'type':'configure','settings':{'first_to':2,'previews':6}}", "previews: "},
    {"{'type':'configure','settings':{'first_to':2,'garbage_cap':0}}", "garbage_cap: "},
    {"{'type':'configure','settings':{'first_to':2,'mess':-1}}", "mess: "},
    {"{'type':'configure','settings':{'first_to':2,'spins':'S'}}", "spins: "},
    {"{'type':'configure','settings':{'first_to':2,'hold':true}}",
     "classic rules cannot have the house rule \"hold\""},
    {"{'type':'join','room':'b','role':'player','settings':{'rules':'classic','spins':'all'}}",
     "\"spins\""},
};

TEST_EACH(a_house_rule_that_cannot_be_had_is_refused_by_name_and_changes_nothing, COUNT_OF(refused))
{
    world_start();
    struct client *ada = world_player("ada", "'rules':'classic'");
    client_say(ada, "%s", refused[index].request);
    client_expect_error(ada, ERROR_BAD_FIELD, false, refused[index].cause);
    world_settle();
    ck_assert_str_eq(client_room(ada)->name, "main");
    ck_assert_int_eq(client_room(ada)->settings.first_to, 1);
    ck_assert(!settings_have_house_rules(&client_room(ada)->settings));
}

TEST(a_tournaments_matches_have_its_house_rules)
{
    cup_begin("'format':'single','settings':{'rules':'league','mess':50}", 2);
    ck_assert_int_eq(settings_get(&client_room(cup.players[1])->settings, SETTING_MESS), 50);
    ck_assert_int_eq(client_room(cup.players[2])->unrated.sentence, SAY_unrated_house_rules);
}

static void seek(struct client *client)
{
    guest_ask(client, "{'type':'warm_up','wanted':true,'duel':true}");
    world_jump(100);
}

static struct client *in_own_room(const char *name, const char *settings)
{
    struct client *client = guest_hello(world_connect(), name, name);
    client_join(client, name, "player", settings);
    return client;
}

static void beat(struct client *winner, struct client *loser)
{
    client_join(loser, client_room(winner)->name, "player", "");
    world_jump(START_INTERVAL_MS);
    client_ready(winner);
    client_ready(loser);
    world_settle();
    world_top_out(loser);
    world_tick(1);
    client_await(winner, REPLY_RATINGS);
    client_join(loser, guest_name(loser), "player", "");
}

TEST(the_longest_wait_gets_the_nearest_rating_in_a_room_of_their_own)
{
    world_start();
    world_keep_records();
    struct client *ada = in_own_room("ada", "'rules':'league'");
    struct client *bob = in_own_room("bob", "");
    struct client *kim = in_own_room("kim", "'rules':'league'");
    beat(ada, bob);
    beat(kim, in_own_room("lin", ""));
    seek(ada);
    seek(bob);
    seek(kim);
    ck_assert(client_room(ada->side)->seeking);
    ck_assert_str_eq(client_room(ada)->name, "ada");

    world_jump(2000);
    world_settle();
    ck_assert_str_eq(client_room(ada)->name, "duel 1");
    ck_assert_str_eq(client_room(kim)->name, "duel 1");
    ck_assert_int_eq(client_room(kim)->settings.rules, RULES_LEAGUE);
    ck_assert_int_eq(client_room(kim)->settings.max_players, 2);
    assert_contains(phrase_words(ada->last[REPLY_NOTICE].notice).text,
                    "against kim, who is rated 15");
    ck_assert_int_eq(ada->side->counts[REPLY_LEFT], 1);
    ck_assert_int_eq(bob->side->counts[REPLY_LEFT], 0);

    guest_ask(bob, "{'type':'warm_up','wanted':true}"); /* a fresh board keeps his place */
    struct client *joe = in_own_room("joe", "'rules':'classic'");
    seek(joe);
    world_jump(500);
    ck_assert_str_eq(client_room(joe)->name, "duel 2");
    ck_assert_int_eq(client_room(bob)->settings.rules, RULES_MODERN);
}

TEST_EACH(nobody_is_paired_with_somebody_who_has_gone_back_or_lost_their_link, 2)
{
    world_start();
    struct client *ada = in_own_room("ada", "");
    struct client *bob = in_own_room("bob", "");
    seek(ada);
    if (index) {
        client_close(ada);
    } else {
        guest_ask(ada, "{'type':'warm_up','wanted':false}");
    }
    seek(bob);
    world_jump(5000);
    ck_assert_str_eq(client_room(bob)->name, "bob");
    ck_assert(client_room(bob->side)->seeking);
}
