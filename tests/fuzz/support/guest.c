#include "tests/fuzz/support/guest.h"

#include <stdio.h>
#include <string.h>

#include "tests/fuzz/support/fuzz.h"

void guest_disconnect(struct guest *guest)
{
    wire_free(&guest->wire);
    model_free(&guest->model);
    oracle_clear(&guest->boards);
    oracle_clear(&guest->side_boards);
    guest->connected = guest->dismissed = guest->garbled = false;
}

void guest_say(struct guest *guest, const char *bytes, size_t length)
{
    static const char *const signs[] = {"password", "resume", "organiser_key", "\\"};
    for (int i = 0; i < COUNT_OF(signs); i++) {
        guest->may_know_secret |= memmem(bytes, length, signs[i], strlen(signs[i])) != NULL;
    }
    buffer_append(&guest->wire.said, bytes, length);
}

void guest_request(struct guest *guest, struct request request)
{
    struct buffer line = {0};
    request_encode(&request, &line);
    guest_say(guest, line.bytes, line.length);
    buffer_free(&line);
}

static void check_order(const struct guest *guest, const struct reply *reply, const char *line)
{
    const bool opens = reply->type == REPLY_WELCOME;
    const bool fatal = reply->type == REPLY_ERROR && reply->error.fatal;
    const bool announces = reply->type == REPLY_CHAT && strcmp(reply->chat.name, "ORGANISER") == 0;
    const bool of_a_room = reply->type == REPLY_FRAME || reply->type == REPLY_RESULT ||
                           (reply->type == REPLY_CHAT && !announces);
    FUZZ_REQUIRE(!guest->dismissed, "after a fatal error: %s", line);
    FUZZ_REQUIRE(fatal || opens == !guest->model.self, "out of turn: %s", line);
    FUZZ_REQUIRE(!of_a_room || reply->side || model_room(&guest->model), "outside any room: %s",
                 line);
}

static void check_rights(const struct guest *guest, const struct reply *reply, const char *line)
{
    FUZZ_REQUIRE(reply->type != REPLY_ROOM || !reply->room.locked || guest->may_know_secret,
                 "a locked room, without a password: %s", line);
    FUZZ_REQUIRE(reply->type != REPLY_WELCOME || !reply->welcome.organiser ||
                     guest->may_know_secret,
                 "an organiser, without a key: %s", line);
    FUZZ_REQUIRE(reply->type != REPLY_ORGANISER || model_is_organiser(&guest->model),
                 "for the organiser alone: %s", line);
}

static void take_line(struct guest *guest, const char *line, size_t length)
{
    struct reply reply;
    struct failure why;
    FUZZ_REQUIRE(reply_decode(line, length, &reply, &why) == DECODED, "%s: %s", why.text, line);
    check_order(guest, &reply, line);
    check_rights(guest, &reply, line);
    if (guest->overhear) {
        guest->overhear(guest, &reply, line);
    }
    if (reply.type == REPLY_WELCOME) {
        snprintf(guest->token, sizeof guest->token, "%s", reply.welcome.token);
    } else if (reply.type == REPLY_REPLAYS && reply.replays.count > 0) {
        snprintf(guest->replay, sizeof guest->replay, "%s", reply.replays.replays[0].name);
    } else if (reply.type == REPLY_FRAME && reply.frame.board_count > 0) {
        oracle_take_frame(reply.side ? &guest->side_boards : &guest->boards, line, length);
    }
    guest->dismissed = reply.type == REPLY_ERROR && reply.error.fatal;
    FUZZ_REQUIRE(reply.side || model_receive(&guest->model, &reply, 1, &why), "%s: %s", why.text,
                 line);
    reply_free(&reply);
}

size_t guest_listen(struct guest *guest, const struct guest *all, int count)
{
    const char *line = NULL;
    size_t total = 0;
    guest->wire.heard.limit = SERVER_LINE_MAX;
    for (size_t length = 0; framing_next(&guest->wire.heard, &line, &length) == FRAMING_LINE;) {
        for (int i = 0; guest->model.self && i < count; i++) {
            FUZZ_REQUIRE(!all[i].token[0] ||
                             !memmem(line, length, all[i].token, strlen(all[i].token)),
                         "a token: %s", line);
        }
        take_line(guest, line, length);
        total += length;
    }
    return total;
}
