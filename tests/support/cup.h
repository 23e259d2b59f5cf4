/* A tournament called "Cup" in a world that keeps records. Its entrants are p1, p2 and so on,
 * seeded in that order, and each one's secret is their name. */
#ifndef TESTS_SUPPORT_CUP_H
#define TESTS_SUPPORT_CUP_H

#include "tests/support/guests.h"
#include "tests/support/world.h"

struct cup {
    struct world *world;
    struct client *host;
    struct client *players[8]; /* by number, from 1 */
};

extern struct cup cup;

/* `terms` is the inside of a JSON object, such as "'format':'single'". The second starts it too. */
void cup_open_entries(const char *terms, int count);
void cup_begin(const char *terms, int count);

struct client *cup_enter(int number);
void cup_ready_both(int one, int other);
void cup_lose_round(int loser);
void cup_let_rooms_close(void);

/* Awards or corrects a match, and lets its room close. */
void cup_report(int match, const char *winner);

#endif
