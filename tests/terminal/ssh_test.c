/* Guests who come by the SSH door, and play. */
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>

#include "tests/support/door.h"
#include "tests/support/evening.h"
#include "tests/support/proxy.h"
#include "tests/support/scratch.h"

#define ADA "ada@127.0.0.1"

static const struct screen_options plain = {0};

TEST(a_guest_by_ssh_duels_a_native_client)
{
    const struct door door = door_open(NULL);
    client_join(client_hello(client_connect(door.server->port), "keeper"), "main", "spectator",
                PLAYER_SCRIPTED);
    struct screen *ada = door_enter(door.port, WORDS(ADA));
    screen_wait_for(ada, "ada owner, you");
    struct screen *lin = player_enter("join", door.server->address, "lin");
    struct screen *fan = player_enter("watch", door.server->address, "fan");
    screen_send(ada, SCREEN_ENTER);
    screen_wait_for(lin, "1 of 2 ready");
    screen_send(lin, SCREEN_ENTER);
    player_wait_for_board(ada, "ada", "...jjj....\n");

    screen_send(ada, PLAYER_DOUBLE);
    const struct client *referee = client_join(
        client_hello(client_connect(door.server->port), "referee"), "main", "spectator", "");
    WAIT_UNTIL(referee->board_count == 2 && referee->boards[1].view.ripe == 1);
    player_finish_duel(ada, lin, fan);
    door_quit(ada);
}

TEST(a_guest_plays_through_putty)
{
    const struct door door = door_open(NULL);
    const struct client *lin = player_rival(door.server, PLAYER_SCRIPTED);
    char port[8];
    snprintf(port, sizeof port, "%d", door.port);
    struct screen *ada = screen_start((struct screen_options){
        .argv = WORDS("/usr/bin/env", "plink", "-ssh", "-t", "-noagent", "-no-antispoof", "-P",
                      port, "-hostkey", door.fingerprint, ADA)});
    screen_wait_for(ada, "ada you");
    screen_send(ada, SCREEN_ENTER);
    screen_wait_for(ada, "─ ada ─");
    screen_send(ada, PLAYER_DOUBLE);
    WAIT_UNTIL(lin->board_count == 2 && lin->boards[1].view.lines == 2);
    door_quit(ada);
    ck_assert(!screen_contains(ada, "FATAL"));
}

static bool footer_is_on_row(struct screen *screen, const void *row)
{
    return strstr(screen_row(screen, *(const int *)row), "T chat") != NULL;
}

TEST(a_guests_window_is_followed_up_to_a_limit)
{
    const struct door door = door_open(NULL);
    struct screen *ada = door_enter(door.port, WORDS(ADA));
    screen_wait_until(ada, footer_is_on_row, &(int){23}, "the footer");
    screen_resize(ada, 120, 40);
    screen_wait_until(ada, footer_is_on_row, &(int){39}, "the footer to move");
    screen_resize(ada, 500, 200);
    screen_wait_until(ada, footer_is_on_row, &(int){119}, "the footer to stop at the limit");
    door_quit(ada);

    ada = door_ssh(door.port, (struct screen_options){.columns = 1000, .rows = 1000}, WORDS(ADA));
    screen_wait_until(ada, footer_is_on_row, &(int){119}, "the footer at the limit");
    door_quit(ada);
}

TEST(a_guests_key_releases_come_through_and_ctrl_z_stops_nothing)
{
    const struct door door = door_open(NULL);
    struct screen *ada = door_ssh(door.port, (struct screen_options){.kitty = true}, WORDS(ADA));
    screen_wait_for_releases(ada);
    door_quit(ada);

    ada = door_enter(door.port, WORDS(ADA));
    const size_t mark = screen_output_length(ada);
    screen_send(ada, SCREEN_CTRL_Z);
    for (const int64_t start = test_now_ms(); !strstr(screen_output(ada) + mark, "\x1B[?1004h");) {
        screen_pump(0);
        wait_turn(start, "the game to take the terminal again");
    }
    door_quit(ada);
}

TEST(a_long_name_is_trimmed)
{
    const struct door door = door_open(NULL);
    struct screen *ada = door_enter(door.port, WORDS("augusta.ada.king.lovelace@127.0.0.1"));
    door_wait_for_log(&door, " augusta.ada.king (1) is here");
    door_quit(ada);
}

/* Leaves a J in the corner of ada's board. */
static struct screen *begin_round(int port, const char *key)
{
    struct screen *ada = door_enter(port, WORDS("-i", key, ADA));
    screen_send(ada, SCREEN_ENTER);
    player_wait_for_board(ada, "ada", "...jjj....\n");
    screen_send(ada, ", ");
    player_wait_for_board(ada, "ada", "JJJ:::....\n");
    return ada;
}

TEST(after_a_dropped_link_only_the_same_key_gets_the_seat_back)
{
    const struct door door = door_open(WORDS("--grace", "100"));
    const char *key = door_make_key("ada");
    const struct client *lin = player_rival(door.server, PLAYER_SCRIPTED);
    struct proxy *proxy = proxy_start(door.port);
    struct screen *ada = begin_round(proxy_port(proxy), key);
    proxy_cut(proxy, true);
    ck_assert_int_eq(screen_wait_exit(ada), 255);
    WAIT_UNTIL(client_room(lin)->player_count == 2 && !client_room(lin)->players[1].connected);

    /* With no key, with another, and with only the public half of ada's. */
    struct screen *keyless = door_enter(door.port, WORDS(ADA));
    const char *other = door_make_key("eve");
    struct screen *stranger = door_enter(door.port, WORDS("-i", other, ADA));
    const char *public_half = scratch_write("public", scratch_read(test_path("ada.pub")));
    struct screen *pretender = door_enter(door.port, WORDS("-i", public_half, ADA));
    WAIT_UNTIL(client_room(lin)->player_count == 5);
    ck_assert(!client_room(lin)->players[1].connected);

    ada = door_enter(door.port, WORDS("-i", key, ADA));
    player_wait_for_board(ada, "ada", "JJJ:::....\n");
    screen_send(ada, " ");
    player_wait_for_board(ada, "ada", "JJJTTT....\n");
    door_quit(pretender);
    door_quit(stranger);
    door_quit(keyless);
    door_quit(ada);
}

TEST(a_guest_who_returns_before_the_old_link_is_missed_takes_over_from_it)
{
    const struct door door = door_open(NULL);
    const char *key = door_make_key("ada");
    player_rival(door.server, PLAYER_SCRIPTED);
    struct screen *old = begin_round(door.port, key);
    struct screen *sister = door_enter(door.port, WORDS("-i", key, "bea@127.0.0.1"));
    door_wait_for_log(&door, "bea (3) is here");

    struct screen *again = door_enter(door.port, WORDS("-i", key, ADA));
    player_wait_for_board(again, "ada", "JJJ:::....\n");
    ck_assert_int_eq(screen_wait_exit(old), 1);
    screen_wait_for(old, "Another connection has taken over");
    door_quit(sister);
    door_quit(again);
}

TEST(an_entrant_without_a_key_who_returns_before_the_old_link_is_missed_gets_their_match)
{
    const struct door door = door_open(NULL);
    const struct evening evening = {door.server,
                                    guest_organiser(client_connect(door.server->port))};
    guest_ask(evening.organiser, "{'type':'tournament_create','name':'Cup','format':'single'}");
    struct screen *old = door_enter(door.port, WORDS(ADA));
    screen_wait_for(old, "enter Cup");
    screen_send(old, "e");
    screen_wait_for(old, "You are in Cup");
    evening_entrant(&evening, "bob");
    evening_start(&evening);
    screen_wait_for(old, "Your match");

    struct screen *again = door_ssh(door.port, (struct screen_options){0}, WORDS(ADA));
    screen_wait_for(again, "Your match");
    ck_assert_int_eq(screen_wait_exit(old), 1);
    door_quit(again);
}

static struct client *connect_from(uint32_t source, int port)
{
    const struct sockaddr_in from = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(source)};
    const struct sockaddr_in to = {.sin_family = AF_INET,
                                   .sin_port = htons((uint16_t)port),
                                   .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int link = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(bind(link, (const struct sockaddr *)&from, sizeof from), 0);
    ck_assert_int_eq(connect(link, (const struct sockaddr *)&to, sizeof to), 0);
    return client_adopt(link);
}

TEST(a_guest_is_asked_for_the_password_and_wrong_ones_count_against_their_own_address)
{
    const struct door door =
        door_open(WORDS("--password-file", scratch_write("password", "sesame\n")));
    struct screen *ada = door_ssh(door.port, plain, WORDS("-b", "127.0.0.2", ADA));
    screen_wait_for(ada, "The server's password");
    for (int i = 0; i < 2; i++) {
        struct client *guesser = connect_from(INADDR_LOOPBACK + 1, door.server->port);
        client_say(guesser, "{'type':'hello','protocol':2,'name':'lin','password':'no'}");
        client_expect_error(guesser, ERROR_BAD_PASSWORD, true, "wrong");
    }
    const int64_t before_third = test_now_ms();
    screen_send(ada, "barley" SCREEN_ENTER);
    screen_wait_for(ada, "That password is wrong");

    struct client *neighbour = connect_from(INADDR_LOOPBACK + 1, door.server->port);
    client_say(neighbour, "{'type':'hello','protocol':2,'name':'lin','password':'sesame'}");
    client_await(neighbour, REPLY_WELCOME);
    ck_assert_int_ge(test_now_ms() - before_third, 900); /* the three shared one allowance */

    screen_send(ada, "sesame" SCREEN_ENTER);
    screen_wait_for(ada, "ada owner, you");
    door_quit(ada);
}

TEST(a_guests_game_has_nothing_of_the_hosts)
{
    const struct door door = door_open(NULL);
    struct screen *ada = door_ssh(door.port, (struct screen_options){.term = "../../tmp/x"},
                                  WORDS("-oSetEnv=HOME=/tmp LANG=x", ADA));
    screen_wait_for(ada, "Standings");
    pid_t pids[DOOR_PROCESSES_MAX];
    ck_assert_int_eq(door_processes(&door, pids), 3);
    ck_assert_str_eq(door_process_file(pids[2], "environ"), "TERM=xterm-256color\nLANG=C.UTF-8\n");
    assert_contains(door_process_file(pids[2], "status"), "NoNewPrivs:\t1");
    assert_contains(door_process_file(pids[2], "limits"), "Max file size             0 ");
    assert_contains(door_process_file(pids[2], "limits"), "Max processes             0 ");

    screen_wait_for(ada, "Settings");
    player_choose(ada, "Settings");
    screen_wait_for(ada, "Try the handling");
    screen_wait_gone(ada, "► Your settings");
    player_choose(ada, "Key preset");
    screen_wait_for(ada, "wasd");
    ck_assert(!screen_contains(ada, "config.json"));
    door_quit(ada);
}

TEST(a_guest_whose_ssh_delays_keys_is_shown_the_option_and_keeps_the_footer)
{
    const struct process *server = server_start(NULL);
    struct screen *ada = player_start(plain, WORDS("join", server->address, "--delayed-keys"));
    screen_wait_for(ada, "owner, you");
    screen_wait_until(ada, footer_is_on_row, &(int){23}, "the footer");
    screen_wait_for(ada, "-o ObscureKeystrokeTiming=no");
}
