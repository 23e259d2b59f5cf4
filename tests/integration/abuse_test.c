/* What one client cannot make the server do, or keep from the others. */
#include "server/room/round.h"
#include "server/support/limits.h"
#include "tests/support/world.h"

static struct client *enter(const char *room, const char *role, const char *settings)
{
    return client_join(client_hello(world_connect(), "ada"), room, role, settings);
}

static void order(struct client *client, const char *fields)
{
    client_say(client, "{'type':%s}", fields);
    client_sync(client);
}

TEST(a_removed_bot_counts_against_the_limit_until_its_round_ends)
{
    world_start();
    const char *add = "'add_bot','level':1";
    /* Three waiting rooms hold all but one of the bots that the server allows. */
    for (int room = 0; room < 3; room++) {
        const int others = BOTS_MAX - 1;
        struct client *owner = enter((const char *[]){"a", "b", "c"}[room], "player", "");
        client_say(owner, "{'type':%s,'count':%d}", add, (others + room) / 3);
        client_sync(owner);
    }
    struct client *ada = enter("main", "player", "");
    struct client *lin = enter("other", "player", "");
    order(ada, add);
    client_ready(ada);
    order(ada, "'pause','paused':true");
    order(ada, "'remove_bots'");
    order(lin, add);
    client_expect_error(lin, ERROR_ROOM_FULL, false, "at most");
    order(ada, "'abort'");
    order(lin, add);
    WAIT_UNTIL(client_room(lin)->player_count == 2);
}

TEST(an_owner_who_toggles_pause_does_not_flood_a_large_room)
{
    world_start();
    struct client *ada = world_player("ada", "'mode':'endless'");
    struct client *watcher = NULL;
    for (int i = 0; i < SMALL_ROOM_MEMBERS_MAX; i++) {
        watcher = world_spectator("eve");
    }
    client_ready(ada);
    world_settle();
    const int before = watcher->counts[REPLY_ROOM];
    for (int i = 0; i <= 20; i++) {
        order(ada, i % 2 ? "'pause','paused':false" : "'pause','paused':true");
        ck_assert_int_eq(client_room(ada)->paused, i % 2 == 0);
    }
    world_settle();
    ck_assert_int_eq(watcher->counts[REPLY_ROOM], before);
    world_tick(4 * TICKS_PER_SECOND);
    ck_assert(client_room(watcher)->paused);
}

TEST(a_pause_ends_when_its_owner_leaves_even_with_no_board_in_play)
{
    world_start();
    struct client *ada = world_player("ada", "");
    struct client *eve = world_spectator("eve");
    order(ada, "'add_bot','level':1,'count':2");
    client_ready(ada);
    world_top_out(ada);
    order(ada, "'pause','paused':true");
    world_settle();
    ck_assert(client_room(eve)->paused);
    order(ada, "'leave'");
    world_settle();
    ck_assert_int_eq(client_room(eve)->state, ROOM_PLAYING);
    ck_assert(!client_room(eve)->paused);
}

TEST(a_watch_list_can_cost_64_full_boards_and_counts_as_10_messages)
{
    world_start();
    struct client *eve = world_spectator("eve");
    world_jump(MESSAGES_BURST * 1000 / MESSAGES_PER_SECOND);
    for (int i = 0; i < MESSAGES_BURST / 10; i++) {
        client_say(eve, "{'type':'watch','boards':[]}");
    }
    client_say(eve, "{'type':'ping','id':1}");
    world_settle();
    ck_assert_int_eq(eve->counts[REPLY_PONG], 0);
    world_jump(1000 / MESSAGES_PER_SECOND);
    ck_assert_int_eq(eve->counts[REPLY_PONG], 1);
}

TEST(a_wrong_password_gets_nothing_of_a_locked_room_and_moves_no_board)
{
    world_start();
    struct client *ada = client_hello(world_connect(), "ada");
    struct client *eve = client_hello(world_connect(), "eve");
    order(ada, "'join','room':'main','role':'player','password':'sesame',"
               "'settings':{'mode':'sprint','seed':'987654321'}");
    client_ready(ada);
    const struct match *match = world_room("main")->round->match;
    const uint64_t checksum = match_checksum(match);
    eve->keeps_transcript = true;
    order(eve, "'join','room':'MAIN','role':'spectator','password':'sesam'");
    client_expect_error(eve, ERROR_BAD_PASSWORD, false, "wrong");
    order(eve, "'input','seq':1,'action':'drop'");
    order(eve, "'watch','boards':[1]");
    order(eve, "'list_rooms'");
    ck_assert(match_checksum(match) == checksum);
    order(ada, "'chat','text':'private'");
    order(ada, "'abort'");
    world_settle();
    static const char *const secrets[] = {"ada",       "sesame",  "sprint",
                                          "987654321", "private", "frame"};
    for (int i = 0; i < COUNT_OF(secrets); i++) {
        ck_assert_msg(!strstr(eve->transcript.bytes, secrets[i]), "%s", eve->transcript.bytes);
    }
    assert_contains(eve->transcript.bytes, "\"locked\":true");
}

static void guess_wrong(struct guessers *guessers, uint64_t address, int times, int64_t now)
{
    for (int i = 0; i < times; i++) {
        ck_assert(guessers_allow(guessers, address, now));
        guessers_note_wrong(guessers, address, now);
    }
}

TEST(wrong_guesses_slow_only_their_own_slot_of_addresses)
{
    static struct guessers guessers;
    guess_wrong(&guessers, 7, FREE_GUESSES, 0);
    ck_assert(!guessers_allow(&guessers, 7, GUESS_INTERVAL_MS));
    ck_assert(!guessers_allow(&guessers, 7 + GUESSER_SLOTS, GUESS_INTERVAL_MS));
    ck_assert(guessers_allow(&guessers, 7, GUESS_INTERVAL_MS + 1));
    ck_assert(guessers_allow(&guessers, 8, 0));
}

TEST_EACH(wrong_guesses_are_forgotten_after_a_minute, 2)
{
    static struct guessers guessers;
    guess_wrong(&guessers, 7, FREE_GUESSES, 0);
    const int64_t later = GUESSES_FORGOTTEN_MS + index;
    guess_wrong(&guessers, 7, 1, later);
    ck_assert_int_eq(guessers_allow(&guessers, 7, later), index);
}
