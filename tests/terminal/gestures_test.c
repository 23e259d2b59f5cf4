/* Nothing that is typed, pressed or clicked is lost, or taken for something else. */
#include <stdio.h>
#include <sys/stat.h>

#include "client/input/bindings.h"
#include "tests/support/evening.h"
#include "tests/support/proxy.h"
#include "tests/support/scratch.h"

static const struct screen_options plain = {0};

/* So many columns to the right of where the text starts. */
static void click(struct screen *screen, int button, const char *text, int offset)
{
    int row = 0;
    int column = 0;
    screen_wait_for(screen, text);
    screen_find(screen, text, &row, &column);
    screen_send(screen, FORMAT("\x1B[<%d;%d;%dM\x1B[<%d;%d;%dm", button, column + offset + 1,
                               row + 1, button, column + offset + 1, row + 1));
}

static bool reports_mouse(struct screen *screen, const void *wanted)
{
    return screen_modes(screen).mouse_reports == *(const bool *)wanted;
}

TEST(menus_take_the_mouse_and_a_round_leaves_it_alone)
{
    const struct process *server = server_start(NULL);
    struct screen *ada = player_enter("join", server->address, "ada");
    screen_wait_until(ada, reports_mouse, &(bool){true}, "mouse reports");
    click(ada, 0, "Room settings", 3);
    click(ada, 0, "‹ 1 ›", 4);
    evening_expect_row(ada, "First to", "‹ 2 ›");
    click(ada, 0, "‹ 2 ›", 0);
    evening_expect_row(ada, "First to", "‹ 1 ›");
    click(ada, 2, "First to", 0);
    screen_wait_for(ada, "► Room settings");
    click(ada, 65, "Room settings", 0);
    screen_wait_for(ada, "► Players and teams");

    int row = 0;
    int column = 0;
    screen_find(ada, "Ready to play", &row, &column);
    const struct words press = words_of("\x1B[<0;%d;%dM", column + 1, row + 1);
    screen_send(ada, FORMAT("%s%s", press.text, press.text));
    screen_wait_for(ada, "Not ready after all");
    player_rival(server, PLAYER_SCRIPTED);
    screen_wait_for(ada, "Esc menu");
    screen_wait_until(ada, reports_mouse, &(bool){false}, "no mouse reports");
}

TEST(a_newcomer_is_asked_their_name_once_and_can_change_it_in_a_lobby)
{
    const struct process *server = server_start(NULL);
    struct client *lin =
        client_join(client_hello(client_connect(server->port), "lin"), "main", "player", "");
    const struct words program = words_of("%s", test_program("linefall"));
    const struct screen_options newcomer = {.argv = WORDS(program.text, "join", server->address)};
    struct screen *screen = screen_start(newcomer);
    screen_wait_for(screen, "What is your name?");
    screen_send(screen, "Zoë" SCREEN_ENTER);
    screen_wait_for(screen, "Zoë you");
    player_choose(screen, "Settings");
    player_choose(screen, "Name");
    screen_send(screen, "\x15Zed" SCREEN_ENTER SCREEN_ESCAPE);
    screen_wait_for(screen, "Zed you");
    WAIT_UNTIL(client_room(lin)->player_count == 2 &&
               strcmp(client_room(lin)->players[1].name, "Zed") == 0);
    player_choose(screen, "Settings");
    player_choose(screen, "Name");
    screen_send(screen, "\x15lin" SCREEN_ENTER);
    screen_wait_for(screen, "Somebody else has the name lin");
    screen_send(screen, SCREEN_ESCAPE);
    screen_wait_for(screen, "Zed you");
    screen_send(screen, "q");
    player_expect_exit(screen, 0, NULL);
    screen_wait_for(screen_start(newcomer), "Zed you");
}

TEST(keys_meant_for_a_lost_board_leave_its_notice_up_until_another_key)
{
    const struct duel duel = player_duel(plain);
    screen_send(duel.ada, SCREEN_LEFT);
    client_say(duel.lin, "{'type':'kick','id':2}");
    screen_wait_for(duel.ada, "You were kicked from main");
    screen_send(duel.ada, SCREEN_LEFT SCREEN_LEFT);
    screen_resize(duel.ada, 90, 30);
    WAIT_UNTIL(strstr(screen_row(duel.ada, 29), "You were kicked") ||
               strstr(screen_row(duel.ada, 28), "You were kicked"));
    screen_send(duel.ada, "?");
    screen_wait_gone(duel.ada, "You were kicked");
}

TEST(the_hosts_form_remembers_its_answers_in_a_private_file)
{
    struct screen *screen = player_start(plain, (const char *const[]){NULL});
    player_choose(screen, "Host a game");
    player_choose(screen, "Server name");
    screen_send(screen, "den" SCREEN_ENTER);
    player_choose(screen, "Password");
    screen_send(screen, "sesame" SCREEN_ENTER);
    evening_expect_row(screen, "Password", "set");

    struct screen *later = player_start(plain, (const char *const[]){NULL});
    player_choose(later, "Host a game");
    evening_expect_row(later, "Server name", "den");
    evening_expect_row(later, "Password", "set");
    struct stat status;
    ck_assert_int_eq(stat(test_path("state/linefall/host.json"), &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0600);
}

TEST(enter_does_nothing_once_the_chosen_row_has_gone_unasked)
{
    const struct process *server = server_start(NULL);
    struct screen *ada = player_enter("join", server->address, "ada");
    struct client *lin =
        client_join(client_hello(client_connect(server->port), "lin"), "attic", "player", "");
    client_join(client_hello(client_connect(server->port), "kim"), "cellar", "player", "");
    player_choose(ada, "Other rooms");
    player_select(ada, "attic");
    guest_ask(lin, "{'type':'leave'}");
    screen_wait_gone(ada, "attic");
    ck_assert(!screen_contains(ada, "►"));
    screen_send(ada, SCREEN_ENTER SCREEN_DOWN);
    screen_wait_for(ada, "► cellar");
    assert_contains(screen_text(ada), "Rooms on");
}

TEST(a_finalist_whose_match_is_undone_is_told_why_and_can_still_review_the_round)
{
    const struct evening evening = evening_with_cup(1);
    struct screen *ada = evening_visitor(&evening, "join", "ada");
    screen_send(ada, "e");
    screen_wait_for(ada, "You are in Cup");
    struct client *bob = evening_entrant(&evening, "bob");
    evening_entrant(&evening, "cy");
    evening_entrant(&evening, "dee");
    evening_start(&evening);
    guest_ask(evening.organiser, "{'type':'tournament_report','match':1,'winner':'ada'}");
    guest_ask(evening.organiser, "{'type':'tournament_report','match':2,'winner':'bob'}");
    screen_wait_for(ada, "Final · ada 0-0 bob");
    screen_send(ada, SCREEN_ENTER);
    client_ready(bob);
    screen_wait_for(ada, "[][]");
    WAIT_UNTIL(client_room(bob)->state == ROOM_PLAYING);

    client_say(evening.organiser, "{'type':'tournament_report','match':1,'winner':'dee'}");
    screen_wait_for(ada, "Your match against");
    screen_wait_for(ada, "You are out, in 3rd place.");
    screen_send(ada, "\t\t" SCREEN_UP);
    screen_wait_for(ada, "V review");
    screen_send(ada, "v");
    screen_wait_for(ada, "P practise");
}

TEST(a_setting_that_is_changed_while_the_link_is_down_is_sent_when_it_is_back)
{
    const struct process *server = server_start(NULL);
    struct proxy *proxy = proxy_start(server->port);
    struct screen *ada = player_enter("join", proxy_address(proxy), "ada");
    player_choose(ada, "Room settings");
    screen_wait_for(ada, "First to");
    player_select(ada, "First to");
    proxy_cut(proxy, true);
    screen_wait_for(ada, "Reconnecting");
    screen_send(ada, SCREEN_RIGHT SCREEN_RIGHT);
    screen_wait_for(ada, "Your choice will be sent");
    proxy_cut(proxy, false);
    evening_expect_row(ada, "First to", "‹ 3 ›");
}

TEST(a_key_that_is_taken_from_another_control_says_what_that_is_left_with)
{
    struct screen *screen = player_start(plain, (const char *const[]){NULL});
    player_choose(screen, "Settings");
    player_choose(screen, control_label(CONTROL_LEFT));
    screen_send(screen, "c");
    screen_wait_for(screen, FORMAT("C was taken from \"%s\", which now has no key",
                                   control_label(CONTROL_HOLD)));
}
