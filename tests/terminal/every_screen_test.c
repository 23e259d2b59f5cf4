/* Visits every screen and dialog, with the longest names and a crowd, and checks that it fits. */

#include "tests/support/evening.h"

#define OWN_NAME "Wolfgang Amadeus"
#define ROOM "The Upstairs Dining Room"
#define CUP "The Great Winter Championship 27"

enum {
    CROWD = 31
};

static const struct screen_options sizes[] = {{.columns = 80, .rows = 24},
                                              {.columns = 170, .rows = 50}};
static struct screen_options size;

static int32_t character_at(struct screen *screen, int row, int column)
{
    const bool is_inside = row < size.rows && column >= 0 && column < size.columns;
    return is_inside ? screen_cell_at(screen, row, column).character : ' ';
}

/* Only a name may be cut, and only in its middle: the list of players has it whole. */
static bool is_cut_short(struct screen *screen, int row, int column)
{
    const int32_t next = character_at(screen, row, column + 1);
    const int32_t after = next == ' ' ? character_at(screen, row, column + 2) : next;
    return character_at(screen, row, column) == U'…' && (after == ' ' || after >= 0x80);
}

/* A panel's left side must reach its bottom corner, or something lies over part of it. */
static bool is_broken_panel(struct screen *screen, int row, int column)
{
    if (character_at(screen, row, column) != U'╭') {
        return false;
    }
    while (character_at(screen, ++row, column) == U'│') {
    }
    return character_at(screen, row, column) != U'╰';
}

static bool fits(struct screen *screen, const void *wanted)
{
    for (const char *const *text = wanted; *text; text++) {
        if (!screen_contains(screen, *text)) {
            return false;
        }
    }
    for (int row = 0; row < size.rows; row++) {
        for (int column = 0; column < size.columns; column++) {
            if (is_cut_short(screen, row, column) || is_broken_panel(screen, row, column)) {
                return false;
            }
        }
    }
    return true;
}

/* Waits until all of these texts and controls show, and nothing is cut or covered. */
static void expect(struct screen *screen, const char *const *wanted)
{
    screen_wait_until(screen, fits, wanted, FORMAT("%s, with nothing cut or covered", wanted[0]));
}

static void go_back(struct screen *screen, const char *title)
{
    screen_send(screen, SCREEN_ESCAPE);
    screen_wait_gone(screen, title);
}

/* Opens a dialog, looks at both of its ends, and closes it. */
static void visit(struct screen *screen, const char *row, const char *title)
{
    player_choose(screen, row);
    expect(screen, WORDS(title, "Esc "));
    screen_send(screen, "\x1B[F");
    expect(screen, WORDS(title, "Esc "));
    go_back(screen, title);
}

static struct words crowd_name(int number)
{
    return words_of("Christopher L%c%02d", 'a' + number % 26, number);
}

static struct screen *enter(const struct evening *evening, const char *command)
{
    return player_start(
        size, WORDS(command, evening->server->address, "--name", OWN_NAME, "--room", ROOM));
}

TEST_EACH(the_menu_and_its_dialogs_fit, COUNT_OF(sizes))
{
    size = sizes[index];
    struct screen *screen = player_start(size, (const char *const[]){NULL});
    expect(screen, WORDS("Play against bots", "Quit", "Enter choose", "Q quit"));
    visit(screen, "Play against bots", "╭ Play against bots");
    visit(screen, "Host a game", "╭ Host a game");
    visit(screen, "Join by address", "╭ Address");
    visit(screen, "Settings", "╭ Settings");
    screen_send(screen, "?");
    expect(screen, WORDS("Hold", "Esc "));
    screen_send(screen, "\t");
    expect(screen, WORDS("Esc "));
    screen_send(screen, SCREEN_ESCAPE);
    player_choose(screen, "Play solo");
    expect(screen, WORDS("╭ Play solo", "Esc back"));
    visit(screen, "Practice", "╭ Practice");
    player_choose(screen, "Sprint");
    expect(screen, WORDS("0:01", "Esc menu", "Q leave"));
    screen_send(screen, PLAYER_TOP_OUT);
    expect(screen,
           WORDS("Game over", "You cleared 0 lines in 0:0", "play again", "V review", "Q leave"));
    screen_send(screen, "v");
    expect(screen, WORDS("Replay", "Space pause", "P play on"));
    screen_send(screen, "np");
    expect(screen, WORDS("Practising", "Esc back", "undo"));
    screen_send(screen, "q");
    screen_wait_for(screen, "P play on");
    screen_send(screen, "a");
    expect(screen, WORDS("Mistake 1 of", "A next mistake", "T try it again"));
    screen_send(screen, "t");
    expect(screen, WORDS("Try it again: 1 of", "next puzzle", "Esc back"));
}

TEST_EACH(a_crowded_room_and_its_dialogs_fit, COUNT_OF(sizes))
{
    size = sizes[index];
    const struct evening evening = evening_begin();
    struct screen *screen = enter(&evening, "join");
    screen_wait_for(screen, "Waiting for an opponent");
    struct client *crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = client_hello(client_connect(evening.server->port), crowd_name(i).text);
        client_join(crowd[i], i % 8 ? ROOM : FORMAT("%.21s %02d", ROOM, i), "player", "");
    }
    guest_ask(evening.organiser, "{'type':'configure','room':'" ROOM "','settings':{'teams':4}}");
    expect(screen,
           WORDS("0 of 28 ready", "Ready to play", "Leave", "T chat", "Q leave", "O organise"));
    visit(screen, "Room settings", "╭ Room settings");
    visit(screen, "Bots", "╭ Bots");
    visit(screen, "Standings", "No round has counted yet.  ");
    visit(screen, "Replays", "╭ Recent rounds");
    visit(screen, "Other rooms", "╭ Rooms on");
    player_choose(screen, "Invite a friend");
    expect(screen, WORDS("Esc back", "?room=The%20Upstairs%20Dining%20Room"));
    go_back(screen, "Esc back");
    player_choose(screen, "Players and teams");
    expect(screen, WORDS("Shuffle the teams", OWN_NAME, "Esc back"));
    player_choose(screen, "Christopher");
    screen_wait_for(screen, "╭ Christopher");
    player_select(screen, "Handicap");
    expect(screen, WORDS("not rated.", "Kick"));
    visit(screen, "Kick", "╭ Kick Christopher");
    screen_send(screen, "o");
    expect(screen, WORDS("Hold all starts", "Stop the server"));
    visit(screen, "People", "╭ People");
    visit(screen, "Rooms", "╭ Rooms");
    visit(screen, "Stop the server", "╭ Stop the server?");
    go_back(screen, "Hold all starts");

    for (int i = 1; i < CROWD; i++) {
        client_ready(crowd[i]);
    }
    expect(screen, WORDS("starts without you (0:", "Ready to play"));
    player_choose(screen, "Ready to play");
    expect(screen, WORDS("Esc menu", "HOLD", "NEXT"));
    guest_ask(evening.organiser, "{'type':'abort','room':'" ROOM "'}");
    expect(screen, WORDS("The organiser called the round off", OWN_NAME, "play again", "Q leave"));
    screen_send(screen, "w");
    expect(screen, WORDS("Warming up", "Esc back"));
    screen_send(screen, SCREEN_ESCAPE SCREEN_ESCAPE);
    player_choose(screen, "Watch instead");
    expect(screen, WORDS("Take a seat", "Other rooms", "Leave"));
}

static void decide_all_matches(const struct evening *evening)
{
    for (int id = 1; !guest_tournament(evening->organiser)->champion; id++) {
        guest_ask(evening->organiser, "{'type':'tournament_report','match':%d,'winner':'%s'}", id,
                  guest_match(evening->organiser, id)->players[0]);
        guest_ask(evening->organiser, "{'type':'get_tournament'}");
    }
}

static const struct {
    const char *format, *stage;
    int others;
} cups[] = {{"double", "Winners' stage 1", CROWD}, {"round_robin", "Stage 1 of 5", 5}};

TEST_EACH(a_tournament_fits_for_its_players_its_organiser_and_its_projector, 2 * COUNT_OF(cups))
{
    size = sizes[index % 2];
    const struct evening evening = evening_begin();
    struct screen *screen = enter(&evening, "join");
    screen_wait_for(screen, "Waiting for an opponent");
    struct screen *projector = player_start(size, WORDS("watch", evening.server->address));
    guest_ask(evening.organiser, "{'type':'tournament_create','name':'" CUP "','format':'%s'}",
              cups[index / 2].format);
    expect(screen, WORDS("E: enter " CUP, "Enter the tournament"));
    screen_send(screen, "e");
    expect(screen, WORDS("You are in"));
    for (int i = 0; i < cups[index / 2].others; i++) {
        evening_entrant(&evening, crowd_name(i).text);
    }
    expect(projector, WORDS("To join", "▄▄▄▄▄"));
    evening_start(&evening);
    expect(screen, WORDS("Your match: be ready in time", cups[index / 2].stage, "Ready to play"));
    expect(projector, WORDS("Up next", "Waiting for ", "(1:5"));
    screen_send(screen, "e");
    expect(screen, WORDS(CUP, ": you play Christopher", "Tab table", "Esc back", "X withdraw"));
    screen_send(screen, "\t");
    expect(screen, WORDS("Table", OWN_NAME, "Tab matches"));
    screen_send(screen, SCREEN_DOWN);
    expect(screen, WORDS(crowd_name(cups[index / 2].others - 1).text));
    screen_send(screen, "x");
    expect(screen, WORDS("Withdraw?", "You lose every match"));
    screen_send(screen, "no");
    expect(screen, WORDS("Cancel the tournament", CUP));
    visit(screen, "Remove an entrant", "╭ Remove an entrant");

    guest_ask(evening.organiser, "{'type':'hold','held':true}");
    expect(projector, WORDS("holding the"));
    decide_all_matches(&evening);
    expect(projector, WORDS("To join"));
    screen_wait_for(screen, "The organiser has ruled");
    screen_send(screen, "o");
    expect(screen, WORDS("Award or correct", "Stop the server"));
    player_choose(screen, "Award or correct");
    expect(screen, WORDS("╭ Award or correct a match", "Esc back"));
    screen_send(screen, SCREEN_ENTER);
    expect(screen, WORDS("who wins?"));
    screen_send(screen, SCREEN_ENTER);
    expect(screen, WORDS("Give the match to", "Give it to them"));
}
