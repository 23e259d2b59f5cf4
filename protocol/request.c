#include "protocol/request.h"

#include <string.h>

#include "common/limits.h"
#include "protocol/game_codecs.h"

const char *const role_names[] = {"player", "spectator", NULL};

#define OWNER struct request

/* Names and chat have checks of their own, with their own error codes. */
#define CHECKED_LATER .max = CLIENT_LINE_MAX

// clang-format off
static const struct form forms[REQUEST_TYPE_COUNT + 1] = {
    [REQUEST_INPUT] = {"input", FIELDS(
        {IN(input, seq, int), ANY_INT},
        {IN(input, action, choice), .names = action_names},
        {IN(input, tick, maybe_int), NATURAL, OPTIONAL})},
    [REQUEST_PING] = {"ping", FIELDS(
        {IN(ping, id, int), ANY_INT})},
    [REQUEST_HELLO] = {"hello", FIELDS(
        {IN(hello, protocol, int), ANY_INT},
        {IN(hello, name, text), CHECKED_LATER},
        {IN(hello, password, text), .max = PASSWORD_BYTES_MAX, OPTIONAL},
        {IN(hello, resume, text), .max = TOKEN_BYTES_MAX, OPTIONAL})},
    [REQUEST_JOIN] = {"join", FIELDS(
        {IN(join, room, text), CHECKED_LATER},
        {IN(join, role, choice), .names = role_names},
        {IN(join, password, text), .max = PASSWORD_BYTES_MAX, OPTIONAL},
        {IN(join, settings, settings_patch), OPTIONAL})},
    [REQUEST_LEAVE] = {"leave", NULL},
    [REQUEST_READY] = {"ready", FIELDS(
        {IN(ready, ready, flag)})},
    [REQUEST_WATCH] = {"watch", FIELDS(
        {LIST("boards", watch.boards, watch.count, &id_item, WATCHED_BOARDS_MAX)})},
    [REQUEST_CHAT] = {"chat", FIELDS(
        {IN(chat, text, text), CHECKED_LATER})},
    [REQUEST_TARGET] = {"target", FIELDS(
        {IN(target, mode, choice), .names = target_mode_names},
        {IN(target, id, int), POSITIVE, OPTIONAL})},
    [REQUEST_SEAT] = {"seat", FIELDS(
        {IN(seat, id, int), POSITIVE, OPTIONAL},
        {IN(seat, team, maybe_int), .min = 1, .max = TEAMS_MAX, OPTIONAL},
        {IN(seat, handicap, maybe_int), .max = HANDICAP_MAX, OPTIONAL})},
    [REQUEST_CONFIGURE] = {"configure", FIELDS(
        {IN(configure, settings, settings_patch)})},
    [REQUEST_START] = {"start", NULL},
    [REQUEST_ABORT] = {"abort", NULL},
    [REQUEST_PAUSE] = {"pause", FIELDS(
        {IN(pause, paused, flag)})},
    [REQUEST_KICK] = {"kick", FIELDS(
        {IN(kick, id, int), POSITIVE})},
    [REQUEST_ADD_BOT] = {"add_bot", FIELDS(
        {IN(add_bot, level, int), .min = 1, .max = BOT_LEVEL_MAX, OPTIONAL},
        {IN(add_bot, name, text), .max = NAME_BYTES_MAX, OPTIONAL},
        {IN(add_bot, count, int), .min = 1, .max = ROOM_PLAYERS_MAX, OPTIONAL})},
    [REQUEST_REMOVE_BOTS] = {"remove_bots", FIELDS(
        {IN(remove_bots, count, int), .min = 1, .max = ROOM_PLAYERS_MAX, OPTIONAL})},
    [REQUEST_PLAYBACK] = {"playback", FIELDS(
        {IN(playback, paused, maybe_flag), OPTIONAL},
        {IN(playback, seek, maybe_int), NATURAL, OPTIONAL},
        {IN(playback, step, int), ANY_INT, OPTIONAL},
        {IN(playback, speed, int), .min = PLAYBACK_SPEED_MIN, .max = PLAYBACK_SPEED_MAX, OPTIONAL})},
    [REQUEST_LIST_ROOMS] = {"list_rooms", NULL},
    [REQUEST_LIST_STANDINGS] = {"list_standings", NULL},
    [REQUEST_LIST_REPLAYS] = {"list_replays", NULL},
    [REQUEST_GET_REPLAY] = {"get_replay", FIELDS(
        {IN(get_replay, name, text), .max = NAME_BYTES_MAX},
        {IN(get_replay, offset, int), .max = REPLAY_BYTES_MAX, OPTIONAL})},
};
// clang-format on

enum decoding request_decode(const char *line, size_t length, struct request *request,
                             struct failure *why)
{
    int type = 0;
    memset(request, 0, sizeof *request);
    const enum decoding outcome =
        schema_decode(forms, line, length, &type, request, &request->memory, why);
    request->type = (enum request_type)type;
    return outcome;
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
