#include "tests/support/cup.h"

#include <stdio.h>

struct cup cup;

struct client *cup_enter(int number)
{
    char name[16];
    snprintf(name, sizeof name, "p%d", number);
    cup.players[number] = guest_hello(world_connect(), name, name);
    guest_ask(cup.players[number], "{'type':'tournament_enter','entered':true}");
    return cup.players[number];
}

void cup_open_entries(const char *terms, int count)
{
    cup.world = world_start();
    world_keep_records();
    cup.host = guest_organiser(world_connect());
    guest_ask(cup.host, "{'type':'tournament_create','name':'Cup',%s}", terms);
    for (int number = 1; number <= count; number++) {
        cup_enter(number);
    }
}

void cup_begin(const char *terms, int count)
{
    cup_open_entries(terms, count);
    guest_ask(cup.host, "{'type':'tournament_start','seeding':'entry'}");
    world_jump(0);
}

void cup_ready_both(int one, int other)
{
    client_ready(cup.players[one]);
    client_ready(cup.players[other]);
    world_settle();
}

void cup_lose_round(int loser)
{
    world_top_out(cup.players[loser]);
    world_tick(1);
}

void cup_let_rooms_close(void)
{
    world_jump(MATCH_RESULT_MS + 1);
}

void cup_report(int match, const char *winner)
{
    guest_ask(cup.host, "{'type':'tournament_report','match':%d,'winner':'%s'}", match, winner);
    cup_let_rooms_close();
}
