#include "tests/fuzz/support/guest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/model/model.h"
#include "tests/fuzz/support/fuzz.h"

void guest_open(struct guest *guest, int fd)
{
    guest->model = must_alloc(1, sizeof *guest->model);
    guest->fd = fd;
    guest->framing.limit = SERVER_LINE_MAX;
    guest->stalled = guest->dismissed = guest->may_know_secret = false;
}

void guest_close(struct guest *guest)
{
    if (guest->model) {
        close(guest->fd);
        framing_free(&guest->framing);
        model_free(guest->model);
        free(guest->model);
        guest->model = NULL;
    }
}

void guest_send(struct guest *guest, const char *bytes, size_t length)
{
    guest->may_know_secret |= memmem(bytes, length, "password", 8) ||
                              memmem(bytes, length, "resume", 6) || memchr(bytes, '\\', length);
    (void)!write(guest->fd, bytes, length);
}

static void check_order(const struct guest *guest, const struct reply *reply, const char *line)
{
    const bool opens = reply->type == REPLY_WELCOME;
    const bool fatal = reply->type == REPLY_ERROR && reply->error.fatal;
    const bool of_a_room =
        reply->type == REPLY_FRAME || reply->type == REPLY_RESULT || reply->type == REPLY_CHAT;
    FUZZ_REQUIRE(!guest->dismissed, "after a fatal error: %s", line);
    FUZZ_REQUIRE(fatal || opens == !guest->model->self, "out of turn: %s", line);
    FUZZ_REQUIRE(!of_a_room || model_room(guest->model), "outside any room: %s", line);
    FUZZ_REQUIRE(reply->type != REPLY_ROOM || !reply->room.locked || guest->may_know_secret,
                 "a locked room, without a password: %s", line);
}

static void take_line(struct guest *guest, const char *line, size_t length)
{
    struct reply reply;
    struct failure why;
    FUZZ_REQUIRE(reply_decode(line, length, &reply, &why) == DECODED, "%s: %s", why.text, line);
    check_order(guest, &reply, line);
    if (reply.type == REPLY_WELCOME) {
        snprintf(guest->token, sizeof guest->token, "%s", reply.welcome.token);
    } else if (reply.type == REPLY_REPLAYS && reply.replays.count > 0) {
        snprintf(guest->replay, sizeof guest->replay, "%s", reply.replays.replays[0].name);
    }
    guest->dismissed = reply.type == REPLY_ERROR && reply.error.fatal;
    FUZZ_REQUIRE(model_receive(guest->model, &reply, 1, &why), "%s: %s", why.text, line);
    reply_free(&reply);
}

bool guest_read(struct guest *guest, const struct guest *all, int count)
{
    static char bytes[64 * 1024];
    const ssize_t size = guest->model && !guest->stalled ? read(guest->fd, bytes, sizeof bytes) : 0;
    if (size <= 0) {
        return false;
    }
    buffer_append(&guest->framing.input, bytes, (size_t)size);
    const char *line = NULL;
    for (size_t length = 0; framing_next(&guest->framing, &line, &length) == FRAMING_LINE;) {
        for (int i = 0; guest->model->self && i < count; i++) {
            FUZZ_REQUIRE(!all[i].token[0] || !strstr(line, all[i].token), "a token: %s", line);
        }
        take_line(guest, line, length);
    }
    return true;
}

const struct view *guest_view(const struct guest *guest, int32_t id)
{
    const struct board_state *board = boards_find(&guest->model->boards, id);
    return board ? &board->view : NULL;
}
