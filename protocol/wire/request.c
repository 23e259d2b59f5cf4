#include "protocol/wire/request.h"

#include <string.h>

#include "common/limits.h"
#include "protocol/schema/game_codecs.h"

const char *const role_names[] = {"player", "spectator", NULL};

static const char *const arrangement_names[] = {"random", "rating", NULL};

static const char *const goal_names[] = {"best", "perfect_clear", NULL};

#define OWNER struct request

/* Names and chat have checks of their own, with their own error codes. */
#define CHECKED_LATER .max = CLIENT_LINE_MAX

// clang-format off
#define IN_ANY_ROOM {FIELD(room, text), A_NAME, OPTIONAL}
#define ON_EITHER_BOARD {FIELD(side, flag), OPTIONAL}

static const struct message_table forms[REQUEST_TYPE_COUNT + 1] = {
    [REQUEST_INPUT] = {"input", FIELDS(
        {IN(input, seq, int), ANY_INT},
        {IN(input, action, choice), .names = action_names},
        {IN(input, tick, maybe_int), NATURAL, OPTIONAL},
        {IN(input, repeat, flag), OPTIONAL},
        ON_EITHER_BOARD)},
    [REQUEST_PING] = {"ping", FIELDS(
        {IN(ping, id, int), ANY_INT})},
    [REQUEST_SEEN] = {"seen", FIELDS(
        {IN(seen, tick, int), NATURAL},
        ON_EITHER_BOARD)},
    [REQUEST_HELLO] = {"hello", FIELDS(
        {IN(hello, protocol, int), ANY_INT},
        {IN(hello, name, text), CHECKED_LATER},
        {IN(hello, password, text), .max = PASSWORD_BYTES_MAX, OPTIONAL},
        {IN(hello, resume, text), .max = TOKEN_BYTES_MAX, OPTIONAL},
        {IN(hello, sent_at, maybe_int), NATURAL, OPTIONAL},
        {IN(hello, predicts, flag), OPTIONAL},
        {IN(hello, forecasts, flag), OPTIONAL},
        {IN(hello, unpacks, flag), OPTIONAL},
        {IN(hello, identity, text), CHECKED_LATER, OPTIONAL},
        {IN(hello, organiser_key, text), CHECKED_LATER, OPTIONAL})},
    [REQUEST_JOIN] = {"join", FIELDS(
        {IN(join, room, text), CHECKED_LATER},
        {IN(join, role, choice), .names = role_names},
        {IN(join, password, text), .max = PASSWORD_BYTES_MAX, OPTIONAL},
        {IN(join, settings, settings_patch), OPTIONAL},
        {IN(join, returning, flag), OPTIONAL})},
    [REQUEST_LEAVE] = {"leave", NULL},
    [REQUEST_READY] = {"ready", FIELDS(
        {IN(ready, ready, flag)},
        {IN(ready, quick, flag), OPTIONAL})},
    [REQUEST_WARM_UP] = {"warm_up", FIELDS(
        {IN(warm_up, wanted, flag)},
        {IN(warm_up, duel, flag), OPTIONAL})},
    [REQUEST_REVIEW] = {"review", FIELDS(
        {IN(review, name, text), .max = NAME_BYTES_MAX},
        {IN(review, seek, int), NATURAL, OPTIONAL},
        {IN(review, id, int), POSITIVE, OPTIONAL},
        {IN(review, playing, flag), OPTIONAL},
        {IN(review, analyse, flag), OPTIONAL})},
    [REQUEST_PLAY_ON] = {"play_on", NULL},
    [REQUEST_PUZZLE] = {"puzzle", NULL},
    [REQUEST_WATCH] = {"watch", FIELDS(
        {LIST("boards", watch.boards, watch.count, &id_item, WATCHED_BOARDS_MAX)},
        ON_EITHER_BOARD)},
    [REQUEST_CHAT] = {"chat", FIELDS(
        {IN(chat, text, text), CHECKED_LATER})},
    [REQUEST_TARGET] = {"target", FIELDS(
        {IN(target, mode, choice), .names = target_mode_names},
        {IN(target, id, int), POSITIVE, OPTIONAL})},
    [REQUEST_SEAT] = {"seat", FIELDS(
        {IN(seat, id, int), POSITIVE, OPTIONAL},
        {IN(seat, team, maybe_int), .min = 1, .max = TEAMS_MAX, OPTIONAL},
        {IN(seat, handicap, maybe_int), .max = HANDICAP_MAX, OPTIONAL},
        IN_ANY_ROOM)},
    [REQUEST_CONFIGURE] = {"configure", FIELDS(
        {IN(configure, settings, settings_patch)},
        IN_ANY_ROOM)},
    [REQUEST_START] = {"start", FIELDS(IN_ANY_ROOM)},
    [REQUEST_ABORT] = {"abort", FIELDS(IN_ANY_ROOM,
        {IN(abort, restart, flag), OPTIONAL})},
    [REQUEST_PAUSE] = {"pause", FIELDS(
        {IN(pause, paused, flag)},
        IN_ANY_ROOM)},
    [REQUEST_KICK] = {"kick", FIELDS(
        {IN(kick, id, int), POSITIVE},
        IN_ANY_ROOM)},
    [REQUEST_ADD_BOT] = {"add_bot", FIELDS(
        {IN(add_bot, level, int), .min = 1, .max = BOT_LEVEL_MAX, OPTIONAL},
        {IN(add_bot, name, text), .max = NAME_BYTES_MAX, OPTIONAL},
        {IN(add_bot, pace, int), .min = BOT_PACE_MIN, .max = BOT_PACE_MAX, OPTIONAL},
        {IN(add_bot, count, int), .min = 1, .max = ROOM_PLAYERS_MAX, OPTIONAL},
        IN_ANY_ROOM)},
    [REQUEST_REMOVE_BOTS] = {"remove_bots", FIELDS(
        {IN(remove_bots, count, int), .min = 1, .max = ROOM_PLAYERS_MAX, OPTIONAL},
        IN_ANY_ROOM)},
    [REQUEST_PLAYBACK] = {"playback", FIELDS(
        {IN(playback, paused, maybe_flag), OPTIONAL},
        {IN(playback, seek, maybe_int), NATURAL, OPTIONAL},
        {IN(playback, step, int), ANY_INT, OPTIONAL},
        {IN(playback, id, int), POSITIVE, OPTIONAL},
        {IN(playback, pieces, int), ANY_INT, OPTIONAL},
        {IN(playback, faults, int), ANY_INT, OPTIONAL},
        {IN(playback, mistakes, int), ANY_INT, OPTIONAL},
        {IN(playback, speed, int), .min = PLAYBACK_SPEED_MIN, .max = PLAYBACK_SPEED_MAX, OPTIONAL},
        ON_EITHER_BOARD)},
    [REQUEST_LIST_ROOMS] = {"list_rooms", NULL},
    [REQUEST_LIST_STANDINGS] = {"list_standings", NULL},
    [REQUEST_LIST_REPLAYS] = {"list_replays", NULL},
    [REQUEST_GET_HISTORY] = {"get_history", FIELDS(
        {IN(get_history, name, shown_text), A_NAME, OPTIONAL})},
    [REQUEST_GET_REPLAY] = {"get_replay", FIELDS(
        {IN(get_replay, name, text), .max = NAME_BYTES_MAX},
        {IN(get_replay, offset, int), .max = REPLAY_BYTES_MAX, OPTIONAL})},
    [REQUEST_ARRANGE_TEAMS] = {"arrange_teams", FIELDS(
        {IN(arrange_teams, by, choice), .names = arrangement_names},
        IN_ANY_ROOM)},
    [REQUEST_OVERVIEW] = {"overview", FIELDS(
        {IN(overview, wanted, flag)},
        {IN(overview, follow, flag), OPTIONAL})},
    [REQUEST_GET_ORGANISER] = {"get_organiser", NULL},
    [REQUEST_ANNOUNCE] = {"announce", FIELDS(
        {IN(announce, text, text), CHECKED_LATER})},
    [REQUEST_MUTE] = {"mute", FIELDS(
        {IN(mute, id, int), POSITIVE},
        {IN(mute, muted, flag)})},
    [REQUEST_BAN] = {"ban", FIELDS(
        {IN(ban, id, int), POSITIVE},
        {IN(ban, by_address, flag), OPTIONAL})},
    [REQUEST_UNBAN] = {"unban", FIELDS(
        {IN(unban, ban, int), POSITIVE})},
    [REQUEST_HOLD] = {"hold", FIELDS(
        {IN(hold, held, flag)},
        IN_ANY_ROOM)},
    [REQUEST_HIDE_CHAT] = {"hide_chat", FIELDS(
        {IN(hide_chat, hidden, flag)})},
    [REQUEST_KEEP_ROOM] = {"keep_room", FIELDS(
        {IN(keep_room, kept, flag)},
        IN_ANY_ROOM)},
    [REQUEST_RENAME] = {"rename", FIELDS(
        {IN(rename, name, text), A_NAME})},
    [REQUEST_RELEASE_NAME] = {"release_name", FIELDS(
        {IN(release_name, name, text), A_NAME})},
    [REQUEST_REMOVE_NAME] = {"remove_name", FIELDS(
        {IN(remove_name, name, text), A_NAME})},
    [REQUEST_STOP_SERVER] = {"stop_server", NULL},
    [REQUEST_CLAIM] = {"claim", FIELDS(
        {IN(claim, name, text), A_NAME},
        {IN(claim, pin, text), A_NAME, OPTIONAL},
        {IN(claim, code, text), A_NAME, OPTIONAL})},
    [REQUEST_SET_PIN] = {"set_pin", FIELDS(
        {IN(set_pin, pin, text), A_NAME})},
    [REQUEST_GET_DEVICE_CODE] = {"get_device_code", NULL},
    [REQUEST_RECOGNISE] = {"recognise", NULL},
    [REQUEST_RENAME_MEMBER] = {"rename_member", FIELDS(
        {IN(move_member, name, text), A_NAME},
        {IN(move_member, to, text), A_NAME})},
    [REQUEST_MERGE_MEMBERS] = {"merge_members", FIELDS(
        {IN(move_member, name, text), A_NAME},
        {IN(move_member, to, text), A_NAME})},
    [REQUEST_GET_SIGN_IN_CODE] = {"get_sign_in_code", NULL},
    [REQUEST_SIGN_IN] = {"sign_in", FIELDS(
        {IN(sign_in, code, text), A_NAME})},
    [REQUEST_REVOKE_SIGN_INS] = {"revoke_sign_ins", NULL},
    [REQUEST_NEW_SEASON] = {"new_season", FIELDS(
        {IN(new_season, name, text), CHECKED_LATER})},
    [REQUEST_EXPORT] = {"export", NULL},
    [REQUEST_LIST_TOURNAMENTS] = {"list_tournaments", NULL},
    [REQUEST_GET_TOURNAMENT] = {"get_tournament", FIELDS(
        {IN(get_tournament, key, seed), OPTIONAL})},
    [REQUEST_TOURNAMENT_CREATE] = {"tournament_create", FIELDS(
        {IN(tournament_create, name, text), CHECKED_LATER},
        {IN(tournament_create, format, choice), .names = format_names},
        {IN(tournament_create, settings, settings_patch), OPTIONAL},
        {IN(tournament_create, bronze, flag), OPTIONAL},
        {IN(tournament_create, final_first_to, int), .min = 1, .max = FIRST_TO_MAX, OPTIONAL},
        {IN(tournament_create, rounds, int), .min = 1, .max = SWISS_ROUNDS_MAX, OPTIONAL},
        {IN(tournament_create, groups, int), .min = 1, .max = GROUPS_MAX, OPTIONAL},
        {IN(tournament_create, advance, int), .min = 1, .max = ENTRANTS_MAX, OPTIONAL},
        {IN(tournament_create, minutes, int), .min = 1, .max = ARENA_MINUTES_MAX, OPTIONAL},
        {IN(tournament_create, no_show, int), .min = 1, .max = NO_SHOW_SECONDS_MAX, OPTIONAL})},
    [REQUEST_TOURNAMENT_ENTER] = {"tournament_enter", FIELDS(
        {IN(tournament_enter, entered, flag)})},
    [REQUEST_TOURNAMENT_ADD_BOTS] = {"tournament_add_bots", FIELDS(
        {IN(tournament_add_bots, level, int), .min = 1, .max = BOT_LEVEL_MAX},
        {IN(tournament_add_bots, count, int), .min = 1, .max = ENTRANTS_MAX})},
    [REQUEST_TOURNAMENT_REMOVE] = {"tournament_remove", FIELDS(
        {IN(tournament_remove, name, text), A_NAME})},
    [REQUEST_TOURNAMENT_START] = {"tournament_start", FIELDS(
        {IN(tournament_start, seeding, choice), .names = seeding_names, OPTIONAL},
        {LIST("seeds", tournament_start.seeds, tournament_start.seed_count, &name_item,
              ENTRANTS_MAX), OPTIONAL})},
    [REQUEST_TOURNAMENT_REPORT] = {"tournament_report", FIELDS(
        {IN(tournament_report, match, int), ANY_INT},
        {IN(tournament_report, winner, text), A_NAME},
        {IN(tournament_report, preview, flag), OPTIONAL})},
    [REQUEST_TOURNAMENT_CANCEL] = {"tournament_cancel", NULL},
    [REQUEST_TOURNAMENT_ENTRIES] = {"tournament_entries", FIELDS(
        {IN(tournament_entries, closed, flag)})},
    [REQUEST_TOURNAMENT_FORFEIT] = {"tournament_forfeit", FIELDS(
        {IN(tournament_report, match, int), ANY_INT})},
    [REQUEST_UNDO] = {"undo", FIELDS(ON_EITHER_BOARD)},
    [REQUEST_HINT] = {"hint", FIELDS(
        {IN(hint, goal, choice), .names = goal_names, OPTIONAL},
        ON_EITHER_BOARD)},
    [REQUEST_GET_FUMEN] = {"get_fumen", FIELDS(
        {IN(get_fumen, id, int), POSITIVE, OPTIONAL},
        {IN(get_fumen, placements, flag), OPTIONAL},
        ON_EITHER_BOARD)},
    [REQUEST_FORM] = {"form", FIELDS(
        {IN(form, open, text), A_NAME, OPTIONAL},
        {IN(form, language, text), A_NAME, OPTIONAL},
        {IN(form, match, int), POSITIVE, OPTIONAL},
        {IN(form, row, int), POSITIVE, OPTIONAL},
        {IN(form, press, choice), .names = form_press_names, OPTIONAL},
        {IN(form, text, text), .max = CHAT_BYTES_MAX, OPTIONAL})},
};
// clang-format on

enum decoding request_decode(const char *line, size_t length, struct request *request,
                             struct failure *why)
{
    memset(request, 0, sizeof *request);
    return schema_decode(forms, line, length, &request->type, request, &request->memory, why);
}

void request_free(struct request *request)
{
    message_memory_free(&request->memory);
}

void request_encode(const struct request *request, struct buffer *out)
{
    schema_encode(&forms[request->type], request, out);
}

const char *request_type_name(enum request_type type)
{
    return forms[type].type;
}

const char *request_type_given(const struct request *request, enum decoding outcome)
{
    if (outcome == DECODE_UNKNOWN_TYPE) {
        return cJSON_GetStringValue(json_member(request->memory.tree, "type"));
    }
    return outcome == DECODE_BAD_MESSAGE ? NULL : request_type_name(request->type);
}
