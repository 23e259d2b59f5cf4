#include "tests/support/evening.h"

#include <signal.h>
#include <stdio.h>

struct evening evening_begin(void)
{
    struct process *server = server_start(NULL);
    return (struct evening){server, guest_organiser(client_connect(server->port))};
}

struct evening evening_with_cup(int first_to)
{
    const struct evening evening = evening_begin();
    guest_ask(evening.organiser,
              "{'type':'tournament_create','name':'Cup','format':'single',"
              "'settings':{'first_to':%d}}",
              first_to);
    return evening;
}

void evening_restart(struct evening *evening, int signal_number, struct screen *watcher)
{
    char port[12];
    snprintf(port, sizeof port, "%d", evening->server->port);
    kill(evening->server->pid, signal_number);
    process_wait(evening->server);
    screen_wait_for(watcher, "Reconnecting");
    evening->server = server_start(WORDS("--port", port));
    evening->organiser = guest_organiser(client_connect(evening->server->port));
}

struct screen *evening_visitor(const struct evening *evening, const char *command, const char *name)
{
    char home[512];
    char state[512];
    snprintf(home, sizeof home, "XDG_DATA_HOME=%s/data", test_path(name));
    snprintf(state, sizeof state, "XDG_STATE_HOME=%s/state", test_path(name));
    struct screen *screen = player_start((struct screen_options){.env = WORDS(home, state)},
                                         WORDS(command, evening->server->address, "--name", name));
    screen_wait_for(screen, "To join");
    return screen;
}

struct client *evening_entrant(const struct evening *evening, const char *name)
{
    struct client *guest = guest_hello(client_connect(evening->server->port), name, name);
    guest_ask(guest, "{'type':'tournament_enter','entered':true}");
    return guest;
}

void evening_start(const struct evening *evening)
{
    guest_ask(evening->organiser, "{'type':'tournament_start','seeding':'entry'}");
}

void evening_lose_round(struct client *entrant)
{
    const int results = entrant->counts[REPLY_RESULT];
    WAIT_UNTIL(client_room(entrant)->state == ROOM_PLAYING);
    while (entrant->counts[REPLY_RESULT] == results) {
        client_play(entrant, "drop");
        screen_pump(0);
    }
}

static bool row_has(struct screen *screen, const void *argument)
{
    const char *const *words = argument;
    int row = 0;
    return screen_find(screen, words[0], &row, NULL) && strstr(screen_row(screen, row), words[1]);
}

void evening_expect_row(struct screen *screen, const char *label, const char *text)
{
    screen_wait_until(screen, row_has, WORDS(label, text), text);
}
