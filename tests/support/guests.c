#include "tests/support/guests.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/os/paths.h"
#include "tests/support/scratch.h"

void guest_say_hello(struct client *client, const char *name, const char *secret)
{
    client_say(client, "{'type':'hello','protocol':2,'name':'%s','identity':'%s-0123456789abcdef'}",
               name, secret);
}

struct client *guest_hello(struct client *client, const char *name, const char *secret)
{
    guest_say_hello(client, name, secret);
    client_await(client, REPLY_WELCOME);
    return client;
}

const char *guest_data_path(const char *name)
{
    static char path[PATH_SIZE];
    COPY_TEXT(path, path_home(PATH_DATA, name, NULL).text);
    return path;
}

struct client *guest_organiser(struct client *client)
{
    const char *key = scratch_read(guest_data_path("organiser.key"));
    client_say(client, "{'type':'hello','protocol':2,'name':'host','organiser_key':'%.*s'}",
               (int)strcspn(key, "\n"), key);
    ck_assert(client_await(client, REPLY_WELCOME)->welcome.organiser);
    return client;
}

const char *guest_name(const struct client *client)
{
    return client->last[REPLY_WELCOME].welcome.name;
}

void guest_ask(struct client *client, const char *format, ...)
{
    char line[CLIENT_LINE_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const int errors = client->counts[REPLY_ERROR];
    client_say(client, "%s", line);
    client_sync(client);
    ck_assert_msg(client->counts[REPLY_ERROR] == errors, "%s: %s", line,
                  client->last[REPLY_ERROR].error.message);
}

const struct tournament_info *guest_tournament(const struct client *client)
{
    return &client->last[REPLY_TOURNAMENT].tournament;
}

const struct match_info *guest_match(const struct client *client, int32_t id)
{
    const struct tournament_info *tournament = guest_tournament(client);
    ck_assert_int_le(id, tournament->match_count);
    ck_assert_int_eq(tournament->matches[id - 1].id, id);
    return &tournament->matches[id - 1];
}

const struct entrant_info *guest_entrant(const struct client *client, const char *name)
{
    const struct tournament_info *tournament = guest_tournament(client);
    for (int i = 0; i < tournament->entrant_count; i++) {
        if (strcmp(tournament->entrants[i].name, name) == 0) {
            return &tournament->entrants[i];
        }
    }
    ck_abort_msg("%s has not entered", name);
    return NULL;
}
