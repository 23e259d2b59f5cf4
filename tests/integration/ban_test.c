/* A ban, a mute or a kick falls on the person meant, and on nobody who shares a name or address. */
#include "tests/support/cup.h"
#include "tests/support/process.h"

static struct client *say_anonymous_hello(struct client *client, const char *name)
{
    client_say(client, "{'type':'hello','protocol':2,'name':'%s'}", name);
    return client;
}

TEST(a_ban_on_a_namesake_without_an_identity_spares_the_entrant_and_lasts)
{
    struct process *server = server_start(NULL);
    struct client *host = guest_organiser(client_connect(server->port));
    guest_ask(host, "{'type':'tournament_create','name':'Cup','format':'single'}");
    struct client *ada = guest_hello(client_connect(server->port), "ada", "a");
    guest_ask(ada, "{'type':'tournament_enter','entered':true}");
    struct client *twin = client_hello(client_connect(server->port), "ada");
    guest_ask(host, "{'type':'ban','id':%d}", twin->id);
    client_expect_error(twin, ERROR_BANNED, true, "banned you");
    guest_ask(ada, "{'type':'get_tournament'}");
    ck_assert_int_eq(guest_tournament(ada)->entrant_count, 1);
    guest_ask(host, "{'type':'tournament_cancel'}");
    server_stop(server);

    server = server_start(NULL);
    for (const char *const *name = WORDS("ada", "ada-2"); *name; name++) {
        client_expect_error(say_anonymous_hello(client_connect(server->port), *name), ERROR_BANNED,
                            true, "banned you");
    }
    ck_assert_str_eq(guest_name(guest_hello(client_connect(server->port), "ada", "a")), "ada");
}

static const char *const penalties[] = {"'ban'", "'mute','muted':true", "'kick','room':'main'"};

TEST_EACH(a_penalty_spares_a_namesake_whichever_of_them_has_an_identity, 4 * COUNT_OF(penalties))
{
    cup_open_entries("'format':'single'", 0);
    struct client *twins[] = {index & 1 ? guest_hello(world_connect(), "ada", "a")
                                        : client_hello(world_connect(), "ada"),
                              client_hello(world_connect(), "ada")};
    struct client *pest = client_join(twins[index >> 1 & 1], "main", "player", "");
    struct client *other = client_join(twins[!(index >> 1 & 1)], "main", "player", "");
    world_spectator("fan");
    guest_ask(cup.host, "{'type':%s,'id':%d}", penalties[index / 4], pest->id);
    guest_ask(other, "{'type':'leave'}");
    client_join(other, "main", "player", "");
    guest_ask(other, "{'type':'chat','text':'still here'}");
}

TEST(a_ban_by_address_costs_those_whom_it_shuts_out_no_place)
{
    cup_begin("'format':'single','no_show':10", 4);
    cup_ready_both(2, 3);
    guest_ask(cup.host, "{'type':'ban','id':%d,'by_address':true}", cup.players[4]->id);
    client_expect_error(cup.players[4], ERROR_BANNED, true, "banned you");
    client_expect_error(cup.players[2], ERROR_BANNED, true, "because of somebody else");
    world_tick(1);
    world_jump(60000);
    world_jump(60000);
    ck_assert(guest_entrant(cup.host, "p4")->withdrawn && !guest_match(cup.host, 2)->winner);
    ck_assert_int_eq(guest_match(cup.host, 2)->wins[0] + guest_match(cup.host, 2)->wins[1], 0);

    ck_assert_str_eq(world_room("Match 2")->tournament_match->shut_out, "p3");

    guest_ask(cup.host, "{'type':'unban','ban':1}");
    world_jump(9000);
    struct client *back = guest_hello(world_connect(), "p3", "p3");
    client_ready(back);
    world_jump(1000);
    ck_assert_str_eq(guest_match(cup.host, 2)->winner, "p3");
}

TEST(an_entrant_who_has_not_come_back_since_a_restart_is_banned_at_their_own_address)
{
    struct process *server = server_start(NULL);
    guest_ask(guest_organiser(client_connect(server->port)),
              "{'type':'tournament_create','name':'Cup','format':'single'}");
    guest_ask(guest_hello(client_connect(server->port), "eve", "e"),
              "{'type':'tournament_enter','entered':true}");
    server_stop(server);
    server = server_start(NULL);
    guest_ask(guest_organiser(client_connect(server->port)),
              "{'type':'ban','id':1,'by_address':true}");
    client_expect_error(say_anonymous_hello(client_connect(server->port), "saint"), ERROR_BANNED,
                        true, "this address");
}
