/* What the real client sends, as a stand-in for the server hears it. */
#include <signal.h>

#include "tests/support/player.h"
#include "tests/support/puppet.h"

#define ROOM_IN_PLAY                                                                               \
    "{'type':'room','name':'main','state':'playing','owner':1,'settings':{},'spectators':0,"       \
    "'players':[{'id':1,'name':'ada','ready':true,'connected':true,'status':'playing','wins':0}]}"

static struct puppet *puppet;

/* Sends a line. Write ' for ". */
static void say(const char *text)
{
    struct buffer line = {0};
    for (; *text; text++) {
        buffer_append(&line, *text == '\'' ? "\"" : text, 1);
    }
    buffer_append_text(&line, "\n");
    puppet_say(puppet, line.bytes);
    buffer_free(&line);
}

static bool has_heard(const char *text)
{
    return puppet->heard.length > 0 && strstr(puppet->heard.bytes, text);
}

static struct screen *start_in_play(void)
{
    puppet = puppet_start("127.0.0.1");
    struct screen *ada =
        player_start((struct screen_options){0}, WORDS("join", puppet->where, "--name", "ada"));
    WAIT_UNTIL(has_heard("\"join\""));
    say(ROOM_IN_PLAY);
    return ada;
}

TEST(each_input_has_the_next_number_and_the_tick_of_the_last_frame_seen)
{
    struct screen *ada = start_in_play();
    say("{'type':'frame','tick':412,'boards':[{'id':1,'full':true,'name':'ada','alive':true,"
        "'rows':[[0,'GGGG.GGGGG']]}]}");
    WAIT_UNTIL(strstr(player_board(ada, "ada"), "GGGG.GGGGG"));
    screen_send(ada, SCREEN_LEFT);
    WAIT_UNTIL(has_heard("\"left\""));
    assert_contains(puppet->heard.bytes, "\"seq\":1,\"action\":\"left\",\"tick\":412}");

    say("{'type':'frame','tick':500,'ack':1,'boards':[{'id':1,'rows':[[0,'G.GGGGGGGG']]}]}");
    WAIT_UNTIL(strstr(player_board(ada, "ada"), "G.GGGGGGGG"));
    screen_send(ada, SCREEN_RIGHT);
    WAIT_UNTIL(has_heard("\"right\""));
    assert_contains(puppet->heard.bytes, "\"seq\":2,\"action\":\"right\",\"tick\":500}");
}

TEST_EACH(a_new_link_goes_back_to_the_room_unless_the_player_was_kicked, 2)
{
    struct screen *ada = start_in_play();
    WAIT_UNTIL(screen_contains(ada, "T chat"));
    const bool kicked = index;
    if (kicked) {
        say("{'type':'left','reason':'kicked'}");
        say("{'type':'notice','reason':'kicked','message':'You were kicked.'}");
        WAIT_UNTIL(screen_contains(ada, "kicked"));
    }
    buffer_truncate(&puppet->heard, 0);
    puppet_hang_up(puppet);
    WAIT_UNTIL(has_heard("\"hello\""));
    say("{'type':'error','code':'too_fast','message':'This follows the welcome','fatal':false}");
    WAIT_UNTIL(screen_contains(ada, "This follows the welcome"));
    screen_signal(ada, SIGTERM);
    WAIT_UNTIL(!puppet->link); /* so everything that it sent has been heard */
    ck_assert_int_eq(has_heard("\"join\""), !kicked);
}
