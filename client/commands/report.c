#include "client/commands/report.h"

#include "client/commands/table.h"
#include "client/model/bracket.h"
#include "client/model/labels.h"

static cJSON *server_json(const struct listing *server)
{
    cJSON *object = cJSON_CreateObject();
    json_add(object, "name", cJSON_CreateString(server->name));
    json_add(object, "address", cJSON_CreateString(address_format(&server->address).text));
    json_add(object, "host", cJSON_CreateString(server->address.host));
    json_add(object, "port", json_int(server->address.port));
    json_add(object, "ping_us", json_int(server->ping_us));
    json_add(object, "locked", cJSON_CreateBool(server->locked));
    json_add(object, "people",
             server->people.given ? json_int(server->people.value) : cJSON_CreateNull());
    json_add(object, "rooms_total", json_int(server->rooms_total));
    cJSON *rooms = cJSON_CreateArray();
    for (int i = 0; i < server->room_count; i++) {
        cJSON_AddItemToArray(rooms,
                             room_summary_item.codec->write(&room_summary_item, &server->rooms[i]));
    }
    json_add(object, "rooms", rooms);
    return object;
}

static void add_room(struct table *table, const struct room_summary *room)
{
    if (room->locked) {
        table_add(table, "%s\tlocked\t\t%d\t%d", room->name, room->players, room->spectators);
    } else {
        table_add(table, "%s\t%s\t%s\t%d/%d\t%d", room->name, room->state,
                  label_game(room->game, room->goal).text, room->players, room->max_players,
                  room->spectators);
    }
}

static void append_scores(const struct listing *server, struct buffer *out)
{
    struct table table = {.alignment = "<<", .indent = 2};
    for (int i = 0; i < server->room_count; i++) {
        const struct room_summary *room = &server->rooms[i];
        if (room->score_count > 0) {
            table_add(&table, "In %s:\t%s", room->name,
                      scores_describe(room->scores, room->score_count).text);
        }
    }
    table_finish(&table, out);
}

static void append_server(const struct listing *server, struct buffer *out)
{
    struct table heading = {.alignment = "<<<<"};
    table_add(&heading, "%s\t%s\t%.1f ms\t%s", server->name, address_format(&server->address).text,
              server->ping_us / 1000.0, server->locked ? "needs a password" : "");
    table_finish(&heading, out);

    struct table rooms = {.alignment = "<<<>>", .indent = 2};
    if (server->room_count > 0) {
        table_add(&rooms, "ROOM\tSTATE\tGAME\tPLAYERS\tWATCHING");
    } else if (!server->locked) {
        table_add(&rooms, "no rooms yet");
    }
    for (int i = 0; i < server->room_count; i++) {
        add_room(&rooms, &server->rooms[i]);
    }
    if (server->room_count > 0 && server->rooms_total > server->room_count) {
        table_add(&rooms, "and %d more", server->rooms_total - server->room_count);
    }
    table_finish(&rooms, out);
    append_scores(server, out);
}

void report_servers(const struct listing *servers, int count, bool json, struct buffer *out)
{
    if (json) {
        cJSON *list = cJSON_CreateArray();
        for (int i = 0; i < count; i++) {
            cJSON_AddItemToArray(list, server_json(&servers[i]));
        }
        json_print_and_delete(list, out);
        buffer_append_text(out, "\n");
        return;
    }
    if (count == 0) {
        buffer_append_text(out, "No server answered. Start one with: linefall host\n");
    }
    for (int i = 0; i < count; i++) {
        buffer_append_text(out, i ? "\n" : "");
        append_server(&servers[i], out);
    }
}

static void append_ratings(const struct standing *players, int count, struct buffer *out)
{
    struct table table = {.alignment = "><>>>>>"};
    table_add(&table, "#\tPLAYER\tRATING\tROUNDS\tWINS\tPPS\tAPM");
    for (int i = 0; i < count; i++) {
        const struct standing *player = &players[i];
        table_add(&table, "%d\t%s\t%d\t%d\t%d\t%.2f\t%.1f", i + 1, player->name, player->rating,
                  player->rounds, player->wins, player->pps_x100 / 100.0, player->apm_x10 / 10.0);
    }
    table_finish(&table, out);
}

static void add_bests(struct table *table, const struct best *bests, int count)
{
    for (int i = 0; i < count; i++) {
        const struct best *best = &bests[i];
        table_add(table, "%s\t%s\t%d\t%d\t%s", label_game(best->game, best->goal).text, best->name,
                  best->score, best->lines, figure_stopwatch(best->ticks).text);
    }
}

static void append_bests(const struct reply *reply, struct buffer *out)
{
    struct table table = {.alignment = "<<>>>"};
    table_add(&table, "GAME\tPLAYER\tSCORE\tLINES\tTIME");
    add_bests(&table, reply->standings.bests, reply->standings.best_count);
    add_bests(&table, reply->standings.goal_bests, reply->standings.goal_best_count);
    table_finish(&table, out);
}

static void append_tonight(const struct evening_standing *players, int count, struct buffer *out)
{
    struct table table = {.alignment = "><>>>"};
    table_add(&table, "#\tTONIGHT\tROUNDS\tWINS\tRATING");
    for (int i = 0; i < count; i++) {
        table_add(&table, "%d\t%s\t%d\t%d\t%+d", i + 1, players[i].name, players[i].rounds,
                  players[i].wins, players[i].change);
    }
    table_finish(&table, out);
}

static void append_season(const struct season_info *season, struct buffer *out)
{
    struct table table = {.alignment = "><>>>"};
    table_add(&table, "#\t%s\tPOINTS\tEVENTS\tTITLES", season->name ? season->name : "");
    for (int i = 0; i < season->count; i++) {
        const struct season_standing *player = &season->table[i];
        table_add(&table, "%d\t%s\t%d\t%d\t%d", i + 1, player->name, player->points, player->events,
                  player->titles);
    }
    table_finish(&table, out);
}

static void append_past(const struct past_tournament *past, int count, struct buffer *out)
{
    struct table table = {.alignment = "<<<><"};
    table_add(&table, "TOURNAMENT\tWINNER\tFORMAT\tENTRANTS\tENDED");
    for (int i = 0; i < count; i++) {
        table_add(&table, "%s\t%s\t%s\t%d\t%s", past[i].name, past[i].winner, past[i].format,
                  past[i].entrants, past[i].ended);
    }
    table_finish(&table, out);
}

void report_standings(const struct reply *standings, const char *source, struct buffer *out)
{
    buffer_print(out, "Standings of %s\n\n", source);
    if (standings->standings.player_count > 0) {
        append_ratings(standings->standings.players, standings->standings.player_count, out);
    } else {
        buffer_append_text(out, "No rated rounds yet.\n");
    }
    if (standings->standings.tonight_count > 0) {
        buffer_append_text(out, "\n");
        append_tonight(standings->standings.tonight, standings->standings.tonight_count, out);
    }
    if (standings->standings.season.count > 0) {
        buffer_append_text(out, "\n");
        append_season(&standings->standings.season, out);
    }
    if (standings->standings.tournament_count > 0) {
        buffer_append_text(out, "\n");
        append_past(standings->standings.tournaments, standings->standings.tournament_count, out);
    }
    if (standings->standings.best_count + standings->standings.goal_best_count > 0) {
        buffer_append_text(out, "\n");
        append_bests(standings, out);
    }
}

static void append_entrants(const struct tournament_info *tournament, struct buffer *out)
{
    struct table table = {.alignment = "><>>>><"};
    table_add(&table, "PLACE\tPLAYER\tSEED\tWINS\tLOSSES\t%s",
              tournament->entrant_count > 0 && tournament->entrants[0].points.given ? "POINTS"
                                                                                    : "");
    for (int i = 0; i < tournament->entrant_count; i++) {
        const struct entrant_info *entrant = &tournament->entrants[i];
        table_add(&table, "%s\t%s\t%s\t%d\t%d\t%s\t%s",
                  entrant->place ? figure_place(entrant->place).text : "", entrant->name,
                  entrant->seed ? figure_count(entrant->seed).text : "", entrant->wins,
                  entrant->losses,
                  entrant->points.given ? figure_count(entrant->points.value).text : "",
                  entrant->withdrawn ? "withdrawn" : "");
    }
    table_finish(&table, out);
}

static void append_matches(const struct tournament_info *tournament, struct buffer *out)
{
    struct table table = {.alignment = "><<<<"};
    table_add(&table, "MATCH\tSTAGE\tSCORE\tWINNER\tROOM");
    for (int i = 0; i < tournament->match_count; i++) {
        const struct match_info *match = &tournament->matches[i];
        table_add(&table, "%d\t%s\t%s\t%s%s\t%s", match->id, match->stage,
                  bracket_describe(match).text,
                  match->winner    ? match->winner
                  : match->awarded ? "neither"
                                   : "",
                  match->awarded ? " (awarded)" : "", match->room ? match->room : "");
    }
    if (tournament->match_total > tournament->match_count) {
        table_add(&table, "\tand %d more", tournament->match_total - tournament->match_count);
    }
    table_finish(&table, out);
}

void report_tournament(const struct reply *reply, const char *source, struct buffer *out)
{
    (void)source;
    const struct tournament_info *tournament = &reply->tournament;
    if (tournament->state == TOURNAMENT_NONE) {
        buffer_append_text(out, "There is no tournament.\n");
        return;
    }
    struct table heading = {.alignment = "<<<<"};
    table_add(&heading, "%s\t%s\tfirst to %d\t%s", tournament->name,
              phrase_words(tournament->format_name).text, tournament->settings.first_to,
              tournament_state_names[tournament->state]);
    table_finish(&heading, out);
    buffer_append_text(out, "\n");
    append_entrants(tournament, out);
    if (tournament->match_count > 0) {
        buffer_append_text(out, "\n");
        append_matches(tournament, out);
    }
}

void report_code(const struct reply *reply, const char *source, struct buffer *out)
{
    buffer_print(out,
                 "To organise %s from a browser, open this within %d minutes:\n\n  %s\n\n"
                 "Or choose Organiser in its menu, and give the code %s. It works once.\n",
                 source, reply->code.seconds / 60, reply->code.url ? reply->code.url : "",
                 reply->code.code);
}
