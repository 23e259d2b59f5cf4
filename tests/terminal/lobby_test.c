/* The menu, the lobby and their dialogs, on real terminals against the real server. */
#include <stdlib.h>

#include "tests/support/player.h"
#include "tests/support/puppet.h"
#include "tests/support/scratch.h"

static const struct screen_options plain = {0};

static void type_line(struct screen *screen, const char *prompt, const char *text)
{
    screen_wait_for(screen, prompt);
    screen_send(screen, text);
    screen_send(screen, SCREEN_ENTER);
}

static struct beacon *advertise(const struct process *server, const char *name)
{
    struct beacon *beacon = beacon_start("127.0.0.1", 0, name);
    beacon->answer.port = server->port;
    setenv("LINEFALL_DISCOVERY", beacon->where, 1);
    return beacon;
}

TEST(the_menu_lists_a_server_enters_it_and_comes_back)
{
    const struct process *server = server_start(NULL);
    advertise(server, "Den");
    struct screen *ada = player_start(plain, WORDS("--name", "ada"));
    WAIT_UNTIL(screen_contains(ada, server->address));
    player_choose(ada, "Den");
    screen_wait_for(ada, "ada owner, you");
    screen_send(ada, "q");
    screen_wait_for(ada, "Play against bots");
    screen_send(ada, "q");
    player_expect_exit(ada, 0, NULL);
}

TEST(join_without_an_address_goes_straight_to_the_only_server)
{
    advertise(server_start(NULL), "Den");
    struct screen *ada = player_start(plain, WORDS("join", "--name", "ada"));
    WAIT_UNTIL(screen_contains(ada, "ada owner, you"));
}

TEST(a_projector_that_starts_before_the_host_goes_in_by_itself)
{
    struct beacon *beacon = advertise(server_start(NULL), "Den");
    beacon->mute = true;
    struct screen *fan = player_start(plain, WORDS("watch"));
    WAIT_UNTIL(screen_contains(fan, "No server has answered yet"));
    beacon->mute = false;
    WAIT_UNTIL(screen_contains(fan, "Waiting for players"));
}

TEST(a_typed_address_is_checked_and_a_failure_returns_to_the_menu)
{
    struct process *server = server_start(NULL);
    struct screen *ada = player_start(plain, WORDS("--name", "ada"));
    player_choose(ada, "Join by address");
    type_line(ada, "Address", "[::1");
    screen_wait_for(ada, "› [::1");
    type_line(ada, "Address", "\x15\x1B[200~127.0.0.1:99999\x1B[201~");
    screen_wait_for(ada, "65535");
    screen_send(ada, "\x15");
    type_line(ada, "Address", server->address);
    screen_wait_for(ada, "ada owner, you");
    server_stop(server);
    screen_wait_for(ada, "The server is shutting down");
    screen_wait_for(ada, "Play against bots");
}

TEST(passwords_are_asked_for_and_never_shown)
{
    const struct process *server =
        server_start(WORDS("--password-file", scratch_write("secret", "sesame\n")));
    struct client *lin = client_connect(server->port);
    client_say(lin, "{'type':'hello','protocol':2,'name':'lin','password':'sesame'}");
    client_say(lin, "{'type':'join','room':'main','role':'player','password':'tulip'}");
    client_await(lin, REPLY_ROOM);
    player_forget_key();

    struct screen *ada = player_start(plain, WORDS("join", server->address, "--name", "ada"));
    type_line(ada, "The server's password", "sesam");
    type_line(ada, "That password is wrong", "sesame");
    screen_wait_for(ada, "The password of main");
    screen_send(ada, "tulip");
    type_line(ada, "*****", "");
    screen_wait_for(ada, "lin owner");
    ck_assert(!strstr(screen_output(ada), "sesam") && !strstr(screen_output(ada), "tulip"));
}

TEST(a_full_room_says_so_and_can_be_watched)
{
    const struct process *server = server_start(NULL);
    const struct client *lin = player_rival(server, "'max_players':1");
    struct screen *ada = player_start(plain, WORDS("join", server->address));
    screen_wait_for(ada, "modern versus  full");
    player_select(ada, "main");
    screen_send(ada, "w");
    screen_wait_for(ada, "Take a seat");
    WAIT_UNTIL(client_room(lin)->spectators == 1);
}

TEST(a_room_is_created_with_a_free_name_and_a_password)
{
    const struct process *server = server_start(NULL);
    struct screen *ada = player_enter("join", server->address, "ada");
    player_choose(ada, "Other rooms");
    screen_wait_for(ada, "1 player  waiting");
    player_choose(ada, "Create a room");
    type_line(ada, "Room name", "Main");
    type_line(ada, "a room of that name already", "\x15the attic");
    screen_wait_for(ada, "New room");
    player_choose(ada, "Password");
    type_line(ada, "or nothing for none", "tulip");
    screen_wait_for(ada, "New room");
    player_choose(ada, "Create it");
    screen_wait_for(ada, "--room 'the attic'");
    screen_wait_for(ada, "► Ready to play");

    struct client *lin = client_hello(client_connect(server->port), "lin");
    client_say(lin, "{'type':'join','room':'the attic','role':'player'}");
    client_expect_error(lin, ERROR_BAD_PASSWORD, false, "");
}

TEST(the_invitation_can_be_pasted_into_a_shell)
{
    const struct process *server = server_start(NULL);
    screen_wait_for(player_start(plain, WORDS("join", server->address, "--room", "ada's $(den)")),
                    "--room 'ada'\\''s $(den)'");
}

TEST(the_owner_configures_seats_kicks_and_starts)
{
    const struct process *server = server_start(NULL);
    struct screen *ada = player_enter("join", server->address, "ada");
    struct client *lin = player_rival(server, "");
    struct client *max =
        client_join(client_hello(client_connect(server->port), "max"), "main", "player", "");
    player_choose(ada, "Room settings");
    screen_wait_for(ada, "Sudden death");
    player_choose(ada, "First to");
    type_line(ada, "Enter accept", "3");
    screen_wait_for(ada, "Sudden death");
    player_select(ada, "Teams");
    screen_send(ada, SCREEN_RIGHT SCREEN_ESCAPE);
    WAIT_UNTIL(client_room(lin)->settings.teams == 2);
    ck_assert_int_eq(client_room(lin)->settings.first_to, 3);

    screen_wait_gone(ada, "Sudden death");
    player_choose(ada, "Players and teams");
    screen_wait_for(ada, "Esc back");
    player_choose(ada, "max");
    screen_wait_for(ada, "Handicap");
    player_select(ada, "Handicap");
    screen_send(ada, SCREEN_RIGHT);
    WAIT_UNTIL(client_player(lin, max->id)->handicap == 10);
    player_choose(ada, "Kick");
    screen_wait_for(ada, "Kick max?");
    screen_send(ada, "y");
    ck_assert_int_eq(client_await(max, REPLY_LEFT)->left.reason, LEFT_KICKED);

    screen_send(ada, SCREEN_ESCAPE);
    screen_wait_for(ada, "T chat");
    player_choose(ada, "Start now");
    screen_wait_for(ada, "ada  0 : 0  lin");
}

TEST(a_room_with_one_side_says_why_it_cannot_start)
{
    const struct process *server = server_start(NULL);
    struct client *lin = player_rival(server, "'teams':2");
    struct screen *ada = player_enter("join", server->address, "ada");
    screen_wait_for(ada, "1 of 2 ready");
    client_say(lin, "{'type':'seat','team':2}");
    screen_wait_for(ada, "Everyone is on one team");
}

TEST(an_idle_player_sees_the_timer)
{
    const struct process *server = server_start(NULL);
    struct screen *ada = player_enter("join", server->address, "ada");
    player_rival(server, "");
    player_rival(server, "");
    screen_wait_for(ada, "or the round starts without you (0:");
}

TEST(chat_takes_any_script_and_scrolls_back)
{
    const struct process *server = server_start(NULL);
    struct screen *ada = player_enter("join", server->address, "ada");
    struct client *lin = player_rival(server, "");
    screen_send(ada, "tпривет 世界x" SCREEN_BACKSPACE SCREEN_ENTER);
    ck_assert_str_eq(client_await(lin, REPLY_CHAT)->chat.text, "привет 世界");
    screen_wait_for(ada, "ada: привет 世界");
    for (int i = 1; i <= 5; i++) {
        client_say(lin, "{'type':'chat','text':'line %d'}", i);
    }
    screen_wait_for(ada, "lin: line 5");
    screen_wait_gone(ada, "привет");
    screen_send(ada, "t" SCREEN_UP SCREEN_UP);
    screen_wait_for(ada, "ada: привет 世界");
}

static int hosted_port(struct screen *screen)
{
    static const char invitation[] = "linefall join 127.0.0.1:";
    screen_wait_for(screen, "Q leave");
    assert_contains(screen_text(screen), invitation);
    return (int)strtol(strstr(screen_text(screen), invitation) + strlen(invitation), NULL, 10);
}

TEST(a_refused_server_name_leaves_the_last_one)
{
    struct screen *ada = player_start(plain, WORDS("--name", "ada"));
    player_choose(ada, "Host a game");
    screen_wait_for(ada, "Server name");
    player_choose(ada, "Server name");
    type_line(ada, "Enter accept", "Den" SCREEN_ENTER);
    type_line(ada, "Enter accept", "-of-a-length-that-no-list-could-show");
    screen_wait_for(ada, "the name is wider");
    screen_send(ada, SCREEN_ESCAPE);
    screen_wait_for(ada, " Den │");
}

TEST(a_host_is_offered_to_stop_the_server)
{
    struct screen *ada = player_start(plain, WORDS("--bind", "127.0.0.1", "--port", "0"));
    player_choose(ada, "Host a game");
    screen_wait_for(ada, "Server name");
    player_choose(ada, "Start the server");
    struct client *lin = client_hello(client_connect(hosted_port(ada)), "lin");
    screen_send(ada, "q");
    screen_wait_for(ada, "Leave, and keep the server running");
    player_choose(ada, "Stop the server");
    client_expect_error(lin, ERROR_SHUTDOWN, true, "");
    screen_wait_for(ada, "Play against bots");
}

TEST(the_owner_kicks_a_spectator)
{
    const struct process *server = server_start(NULL);
    struct client *fan =
        client_join(client_hello(client_connect(server->port), "heckler"), "main", "spectator", "");
    struct screen *ada = player_enter("join", server->address, "ada");
    player_choose(ada, "Players and teams");
    screen_wait_for(ada, "heckler");
    player_choose(ada, "heckler");
    screen_wait_for(ada, "Kick");
    screen_send(ada, SCREEN_ENTER "y");
    ck_assert_int_eq(client_await(fan, REPLY_LEFT)->left.reason, LEFT_KICKED);
    screen_wait_gone(ada, "heckler");
}

TEST(calling_off_a_round_asks_first)
{
    const struct process *server = server_start(NULL);
    struct screen *ada = player_enter("join", server->address, "ada");
    struct client *lin = player_rival(server, "");
    player_choose(ada, "Ready to play");
    screen_wait_for(ada, "Esc menu");
    screen_send(ada, SCREEN_ESCAPE);
    screen_wait_for(ada, "Call off the round");
    player_choose(ada, "Call off the round");
    screen_wait_for(ada, "Call off the round in main?");
    screen_wait_for(ada, "It counts as your loss, and lowers your rating.");
    client_sync(lin);
    ck_assert_int_eq(lin->counts[REPLY_RESULT], 0);
    screen_send(ada, "y");
    ck_assert_int_eq(client_await(lin, REPLY_RESULT)->result.reason, END_ABORTED);
}
