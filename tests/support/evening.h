/* A tournament with the real client in it, and scripted guests around it. */
#ifndef TESTS_SUPPORT_EVENING_H
#define TESTS_SUPPORT_EVENING_H

#include "tests/support/guests.h"
#include "tests/support/player.h"

struct evening {
    struct process *server;
    struct client *organiser; /* scripted, and in no room */
};

struct evening evening_begin(void);

/* The same with "Cup" open for entries: a single elimination, first to `first_to`. */
struct evening evening_with_cup(int first_to);

/* Ends the server by that signal, waits until `watcher` has noticed, and starts it again. */
void evening_restart(struct evening *evening, int signal_number, struct screen *watcher);

/* Runs `linefall COMMAND ADDRESS --name NAME` with folders of its own, and so with its own
 * identity and without the organiser's key. */
struct screen *evening_visitor(const struct evening *evening, const char *command,
                               const char *name);

/* A scripted guest who has entered. */
struct client *evening_entrant(const struct evening *evening, const char *name);

/* Seeds by the order of entering. */
void evening_start(const struct evening *evening);

/* Waits for the entrant's round, and tops out. */
void evening_lose_round(struct client *entrant);

/* Fails the test unless the row that has `label` comes to hold `text` too. */
void evening_expect_row(struct screen *screen, const char *label, const char *text);

#endif
