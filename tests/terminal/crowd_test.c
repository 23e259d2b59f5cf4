/* Large rounds, told by a stand-in server: paging, what is watched live, survivors and teams. */
#include <stdio.h>

#include "tests/support/player.h"
#include "tests/support/puppet.h"

enum {
    CROWD = 99
};

/* The stand-in welcomes the client as id 1, so a crowd from id 2 on has it as a spectator. */
static struct screen *enter_round(struct puppet *puppet, int first_id, int count, bool teams,
                                  int columns, int rows)
{
    static char names[CROWD][16];
    struct player_info players[CROWD];
    for (int i = 0; i < count; i++) {
        snprintf(names[i], sizeof names[i], "p%d", first_id + i);
        players[i] = (struct player_info){
            .id = first_id + i, .name = names[i], .status = STATUS_PLAYING, .connected = true};
        players[i].team = teams ? 2 - i % 2 : 0;
    }
    const struct room_info room = {.name = "main",
                                   .state = ROOM_PLAYING,
                                   .settings = settings_default(),
                                   .players = players,
                                   .player_count = count};
    struct buffer line = {0};
    reply_encode(&(struct reply){.type = REPLY_ROOM, .room = room}, &line);
    struct screen *screen = player_start((struct screen_options){.columns = columns, .rows = rows},
                                         WORDS(first_id == 1 ? "join" : "watch", puppet->where));
    WAIT_UNTIL(puppet->heard.bytes && strstr(puppet->heard.bytes, "\"join\""));
    puppet_say(puppet, line.bytes);
    buffer_free(&line);
    return screen;
}

static struct screen *enter_crowd(struct puppet *puppet, int first_id, int columns, int rows)
{
    struct screen *screen = enter_round(puppet, first_id, CROWD, false, columns, rows);
    WAIT_UNTIL(screen_contains(screen, "99 of 99 left"));
    return screen;
}

static void expect_watch(struct puppet *puppet, const char *boards)
{
    WAIT_UNTIL(strstr(puppet->heard.bytes, boards));
}

TEST(a_player_pages_through_the_crowd_and_watches_eight_boards_of_each_page)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    struct screen *screen = enter_crowd(puppet, 1, 80, 24);
    screen_wait_for(screen, "page 1/9");
    expect_watch(puppet, "[2,3,4,5,6,7,8,9]");
    screen_send(screen, "\x1B[6~");
    screen_wait_for(screen, "p25");
    expect_watch(puppet, "[14,15,16,17,18,19,20,21]");
}

TEST(the_target_and_attackers_come_to_the_first_page_marked_and_live)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    struct screen *screen = enter_crowd(puppet, 1, 80, 24);
    puppet_say(puppet, "{\"type\":\"frame\",\"tick\":9,\"boards\":[{\"id\":1,\"target\":70}],"
                       "\"events\":[{\"event\":\"attack\",\"from\":80,\"to\":1,\"rows\":2}]}\n");
    WAIT_UNTIL(screen_contains(screen, "p70") && screen_contains(screen, "p80"));
    screen_wait_for(screen, "►│");
    screen_wait_for(screen, "◆│");
    expect_watch(puppet, "[70,80,4,");
}

TEST(whoever_is_knocked_out_watches_on)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    struct screen *screen = enter_crowd(puppet, 1, 80, 24);
    puppet_say(puppet, "{\"type\":\"frame\",\"tick\":9,\"boards\":[{\"id\":1,\"alive\":false,"
                       "\"place\":99}],\"events\":[{\"event\":\"out\",\"id\":1,\"by\":5}]}\n"
                       "{\"type\":\"news\",\"reason\":\"knocked_out\",\"args\":[\"p1\",\"p5\"],"
                       "\"message\":\"\"}\n");
    WAIT_UNTIL(screen_contains(screen, "p5 knocked out p1"));
    player_wait_for_board(screen, "p2", "..........\n");
}

TEST(a_projector_shows_everyone_and_enlarges_the_one_picked)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    struct screen *screen = enter_crowd(puppet, 2, 200, 50);
    for (int id = 2; id < 2 + CROWD; id++) {
        char name[16];
        snprintf(name, sizeof name, " p%d ", id);
        screen_wait_for(screen, id < 100 ? name : "p100");
    }
    screen_send(screen, "]]");
    screen_wait_for(screen, "──────────── p4 ────────────");
    screen_wait_for(screen, "F follow the action");
}

static void knock_out(struct puppet *puppet, int id)
{
    char line[128];
    snprintf(line, sizeof line,
             "{\"type\":\"frame\",\"tick\":9,\"boards\":[{\"id\":%d,\"alive\":false}]}\n", id);
    puppet_say(puppet, line);
}

TEST(survivors_grow_as_others_go_out)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    struct screen *screen = enter_round(puppet, 2, 20, false, 120, 24);
    WAIT_UNTIL(screen_contains(screen, "╰ p21 ╯"));
    for (int id = 3; id < 20; id++) {
        knock_out(puppet, id);
    }
    WAIT_UNTIL(screen_contains(screen, "╰─────── p21 ────────╯"));
    screen_wait_for(screen, "3 of 20 left");
    ck_assert(!screen_contains(screen, "OUT"));
}

TEST(teams_stand_together_and_are_counted)
{
    struct puppet *puppet = puppet_start("127.0.0.1");
    struct screen *screen = enter_round(puppet, 2, 4, true, 120, 24);
    WAIT_UNTIL(screen_contains(screen, "Team 1: 2 of 2  Team 2: 2 of 2"));
    static const char *const names[] = {"1:p3", "1:p5", "2:p2", "2:p4"};
    int last = 0;
    for (int i = 0; i < COUNT_OF(names); i++) {
        int column = 0;
        screen_wait_for(screen, names[i]);
        ck_assert(screen_find(screen, names[i], NULL, &column) && column > last);
        last = column;
    }
    knock_out(puppet, 4);
    WAIT_UNTIL(screen_contains(screen, "Team 1: 2 of 2  Team 2: 1 of 2"));
}
