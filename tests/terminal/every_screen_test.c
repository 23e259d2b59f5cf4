/* Visits every screen and dialog, with the longest names and a crowd, and checks that it fits. */

#include <string.h>

#include "common/language.h"
#include "tests/support/evening.h"

#define OWN_NAME "Wolfgang Amadeus"
#define ROOM "The Upstairs Dining Room"
#define CUP "The Great Winter Championship 27"

enum {
    CROWD = 31
};

#define KEY(key, what) FORMAT("%s %s", key, tr(what))
#define TITLE(text) FORMAT("╭ %s", text)

/* Spanish is the widest language. */
static const struct screen_options sizes[] = {{.columns = 80, .rows = 24},
                                              {.columns = 170, .rows = 50},
                                              {.columns = 80, .rows = 24, .lang = "es_ES.UTF-8"}};
static struct screen_options size;

enum {
    SIZES = COUNT_OF(sizes)
};

static void use_size(int index)
{
    size = sizes[index];
    language_use(language_find(size.lang ? size.lang : ""));
}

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
    player_choose(screen, tr(row));
    expect(screen, WORDS(title, "Esc "));
    screen_send(screen, "\x1B[F");
    expect(screen, WORDS(title, "Esc "));
    go_back(screen, title);
    /* The title goes first. Until the rest has, the dialog's cursor could pass for the menu's. */
    screen_wait_for(screen, FORMAT("► %s", tr(row)));
}

/* A translation as far as its first value. */
#define until_value(english) FORMAT("%.*s", (int)strcspn(tr(english), "{"), tr(english))

static const char *last_word(const char *english)
{
    return strrchr(tr(english), ' ') + 1;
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

TEST_EACH(the_menu_and_its_dialogs_fit, SIZES)
{
    use_size(index);
    struct screen *screen = player_start(size, (const char *const[]){NULL});
    expect(screen,
           WORDS(tr("Play against bots"), tr("Quit"), KEY("Enter", "choose"), KEY("Q", "quit")));
    visit(screen, "Play against bots", TITLE(tr("Play against bots")));
    visit(screen, "Host a game", TITLE(tr("Host a game")));
    visit(screen, "Join by address", TITLE(tr("Address: HOST, HOST:PORT, or an invitation")));
    visit(screen, "Settings", TITLE(tr("Settings")));
    screen_send(screen, "?");
    expect(screen, WORDS(tr("Hold"), "Esc "));
    screen_send(screen, "\t");
    expect(screen, WORDS("Esc "));
    screen_send(screen, SCREEN_ESCAPE);
    player_choose(screen, tr("Play solo"));
    expect(screen, WORDS(TITLE(tr("Play solo")), KEY("Esc", "back")));
    visit(screen, "Practice", TITLE(tr("Practice")));
    player_choose(screen, tr("Sprint"));
    expect(screen, WORDS("0:01", KEY("Esc", "menu"), KEY("Q", "leave")));
    screen_send(screen, PLAYER_TOP_OUT);
    expect(screen, WORDS(tr("Game over"), until_value("You cleared {1} line in {0}."),
                         tr("play again"), KEY("V", "review"), KEY("Q", "leave")));
    screen_send(screen, "v");
    expect(screen, WORDS(tr("Replay"), KEY(tr("Space"), "pause"), KEY("P", "practise")));
    screen_send(screen, "np");
    expect(screen, WORDS(tr("Practising"), KEY("Esc", "back"), tr("undo")));
    screen_send(screen, "q");
    screen_wait_for(screen, KEY("P", "practise"));
    screen_send(screen, "a");
    expect(screen,
           WORDS(until_value("Mistake {0} of {1}, at piece {2}. The letters show a better place."),
                 KEY("A", "next mistake"), KEY("T", "try it again")));
    screen_send(screen, "t");
    expect(screen,
           WORDS(until_value("Try it again: {0} of {1}"), tr("next puzzle"), KEY("Esc", "back")));
}

TEST_EACH(a_crowded_room_and_its_dialogs_fit, SIZES)
{
    use_size(index);
    const struct evening evening = evening_begin();
    struct screen *screen = enter(&evening, "join");
    screen_wait_for(screen, tr("Waiting for an opponent"));
    struct client *crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = client_hello(client_connect(evening.server->port), crowd_name(i).text);
        client_join(crowd[i], i % 8 ? ROOM : FORMAT("%.21s %02d", ROOM, i), "player", "");
    }
    guest_ask(evening.organiser, "{'type':'configure','room':'" ROOM "','settings':{'teams':4}}");
    expect(screen, WORDS(TR("{0} of {1} ready. The round starts when all are.", "0", "28"),
                         tr("Ready to play"), tr("Leave"), KEY("T", "chat"), KEY("Q", "leave"),
                         KEY("O", "organise")));
    visit(screen, "Room settings", TITLE(tr("Room settings")));
    visit(screen, "Bots", TITLE(TR("Bots: {0} in the room", "0")));
    visit(screen, "Standings", FORMAT("%s  ", tr("No round has counted yet.")));
    visit(screen, "Replays", TITLE(tr("Recent rounds")));
    visit(screen, "Other rooms", TITLE(TR("Rooms on {0}", "")));
    player_choose(screen, tr("Invite a friend"));
    expect(screen, WORDS(KEY("Esc", "back"), "?room=The%20Upstairs%20Dining%20Room"));
    go_back(screen, KEY("Esc", "back"));
    player_choose(screen, tr("Players and teams"));
    expect(screen, WORDS(tr("Shuffle the teams"), OWN_NAME, KEY("Esc", "back")));
    player_choose(screen, "Christopher");
    screen_wait_for(screen, "╭ Christopher");
    player_select(screen, tr("Handicap"));
    expect(screen,
           WORDS(last_word("The share of garbage that they are spared. Such rounds are not rated."),
                 tr("Kick")));
    player_choose(screen, tr("Kick"));
    expect(screen, WORDS(TITLE(until_value("Kick {0}?")), "Esc "));
    go_back(screen, TITLE(until_value("Kick {0}?")));
    screen_send(screen, "o");
    expect(screen, WORDS(tr("Put all rooms on hold"), tr("Stop the server")));
    visit(screen, "People", TITLE(tr("People")));
    visit(screen, "Rooms", TITLE(tr("Rooms")));
    visit(screen, "Stop the server", TITLE(tr("Stop the server?")));
    go_back(screen, tr("Put all rooms on hold"));

    for (int i = 1; i < CROWD; i++) {
        client_ready(crowd[i]);
    }
    expect(screen, WORDS(FORMAT("%s (0:", tr("Be ready in time, or the round starts without you")),
                         tr("Ready to play")));
    player_choose(screen, tr("Ready to play"));
    expect(screen, WORDS(KEY("Esc", "menu"), tr("HOLD"), tr("NEXT")));
    guest_ask(evening.organiser, "{'type':'abort','room':'" ROOM "'}");
    expect(screen, WORDS(tr("The organiser called the round off"), OWN_NAME, tr("play again"),
                         KEY("Q", "leave")));
    screen_send(screen, "w");
    expect(screen, WORDS(tr("Warming up"), KEY("Esc", "back")));
    screen_send(screen, SCREEN_ESCAPE SCREEN_ESCAPE);
    player_choose(screen, tr("Watch instead"));
    expect(screen, WORDS(tr("Take a seat"), tr("Other rooms"), tr("Leave")));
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

TEST_EACH(a_tournament_fits_for_its_players_its_organiser_and_its_projector, SIZES *COUNT_OF(cups))
{
    use_size(index % SIZES);
    const struct evening evening = evening_begin();
    struct screen *screen = enter(&evening, "join");
    screen_wait_for(screen, tr("Waiting for an opponent"));
    struct screen *projector = player_start(size, WORDS("watch", evening.server->address));
    guest_ask(evening.organiser, "{'type':'tournament_create','name':'" CUP "','format':'%s'}",
              cups[index / SIZES].format);
    expect(screen, WORDS(FORMAT("E: %s", TR("enter {0}", CUP)), tr("Enter the tournament")));
    screen_send(screen, "e");
    expect(screen, WORDS(TR("You are in {0}", "")));
    for (int i = 0; i < cups[index / SIZES].others; i++) {
        evening_entrant(&evening, crowd_name(i).text);
    }
    expect(projector, WORDS(tr("To join:"), "▄▄▄▄▄"));
    evening_start(&evening);
    expect(screen, WORDS(tr("Your match: be ready in time, or you lose it"),
                         language_reword(cups[index / SIZES].stage).text, tr("Ready to play")));
    expect(projector, WORDS(tr("Up next"), until_value("Waiting for {0}"), "(1:5"));
    screen_send(screen, "e");
    expect(screen, WORDS(CUP,
                         until_value(TR("{0}: you play {1} now.",
                                        language_reword(cups[index / SIZES].stage).text, "{1}")),
                         KEY("Tab", "table"), KEY("Esc", "back"), KEY("X", "withdraw")));
    screen_send(screen, "\t");
    expect(screen, WORDS(tr("Table"), OWN_NAME, KEY("Tab", "matches")));
    screen_send(screen, SCREEN_DOWN);
    expect(screen, WORDS(crowd_name(cups[index / SIZES].others - 1).text));
    screen_send(screen, "x");
    expect(screen, WORDS(tr("Withdraw?"), tr("You lose every match that you have not played.")));
    screen_send(screen, "no");
    expect(screen, WORDS(tr("Cancel the tournament"), CUP));
    visit(screen, "Remove an entrant", TITLE(tr("Remove an entrant")));

    guest_ask(evening.organiser, "{'type':'hold','held':true}");
    expect(projector, WORDS(last_word("The organiser is holding the start")));
    decide_all_matches(&evening);
    expect(projector, WORDS(tr("To join:")));
    screen_wait_for(screen, until_value("The organiser has ruled that {0} wins your match."));
    screen_send(screen, "o");
    /* Its rows move once the form has heard that the tournament is over. */
    expect(screen,
           WORDS(tr("New tournament"), tr("Award or correct a match"), tr("Stop the server")));
    player_choose(screen, tr("Award or correct a match"));
    expect(screen, WORDS(TITLE(tr("Award or correct a match")), KEY("Esc", "back")));
    screen_send(screen, SCREEN_ENTER);
    expect(screen, WORDS(last_word("{0}: who wins?")));
    screen_send(screen, SCREEN_ENTER);
    expect(screen, WORDS(until_value("Give the match to {0}?"), tr("Give it to them")));
}
