/* A replay on the sender's side board, for clients that cannot start a server of their own. */
#include "server/requests/handlers.h"

#include <stdlib.h>

#include "common/util/text.h"
#include "server/records/query.h"
#include "server/room/side_board.h"

struct loading {
    struct query query;
    struct peer_wait wait;
    struct rooms *side_rooms;
};

/* On success the side board takes the index over. */
static bool show(struct loading *loading, struct failure *why)
{
    struct peer *peer = loading->wait.peer;
    struct replay_index *index = loading->query.index;
    if (!peer || !peer->person) {
        return FAIL(why, "the connection has ended");
    }
    return side_board_review(loading->side_rooms, peer->person, index, why);
}

static void free_loading(struct loading *loading)
{
    if (loading->query.index) {
        replay_index_free(loading->query.index);
        free(loading->query.index);
    }
    free(loading);
}

static void on_loaded(struct query *query, const struct buffer *answer, const struct failure *why)
{
    struct loading *loading = CONTAINER_OF(query, struct loading, query);
    struct failure refusal;
    if (why) {
        peer_refuse_wait(&loading->wait, ERROR_UNAVAILABLE, why);
    } else if (show(loading, &refusal)) {
        query->index = NULL;
        peer_answer_wait(&loading->wait, answer);
    } else {
        peer_refuse_wait(&loading->wait, ERROR_NOT_ALLOWED, &refusal);
    }
    free_loading(loading);
}

void handle_review(const struct call *call)
{
    const char *name = call->request->review.name;
    const uint64_t key = call->room ? room_archive_key(call->room) : OPEN_ROOM;
    if (!call->services->archive || !replay_dir_offers(name, key)) {
        peer_refuse(call->peer, ERROR_UNAVAILABLE, "there is no replay named %s", name);
        return;
    }
    struct failure why;
    struct loading *loading = must_alloc(1, sizeof *loading);
    loading->side_rooms = call->services->side_rooms;
    loading->query = (struct query){.type = QUERY_REPLAY_INDEX,
                                    .index = must_alloc(1, sizeof(struct replay_index)),
                                    .answered = on_loaded};
    text_copy_safe(loading->query.name, sizeof loading->query.name, name);
    if (query_ask(call->services->archive, &loading->query, &why)) {
        peer_begin_timed_wait(call->peer, &loading->wait);
    } else {
        peer_refuse(call->peer, ERROR_UNAVAILABLE, "%s", why.text);
        free_loading(loading);
    }
}

void handle_play_on(const struct call *call)
{
    struct failure why;
    if (!side_board_play_on(call->services->side_rooms, call->person, &why)) {
        peer_refuse(call->peer, ERROR_NOT_ALLOWED, "%s", why.text);
    }
}
