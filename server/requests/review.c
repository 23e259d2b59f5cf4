/* A replay on the sender's side board, for clients that cannot start a server of their own. */
#include "server/requests/handlers.h"

#include <stdlib.h>

#include "common/util/text.h"
#include "server/net/peer_wait.h"
#include "server/records/query.h"
#include "server/room/side_board.h"

struct loading {
    struct query query;
    struct peer_wait wait;
    struct rooms *side_rooms;
};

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
    struct peer *peer = loading->wait.peer;
    struct phrase refusal;
    if (why) {
        peer_refuse_wait(&loading->wait, PHRASE(unavailable, why->text));
    } else if (peer &&
               side_board_review(loading->side_rooms, peer->person, query->index, &refusal)) {
        query->index = NULL; /* the side board has taken it over */
        peer_answer_wait(&loading->wait, answer);
    } else if (peer) {
        peer_refuse_wait(&loading->wait, refusal);
    }
    free_loading(loading);
}

void handle_review(const struct call *call)
{
    const char *name = call->request->review.name;
    const uint64_t key = call->room ? room_archive_key(call->room) : OPEN_ROOM;
    if (!call->services->archive || !replay_dir_offers(name, key)) {
        peer_refuse(call->peer, PHRASE(no_such_replay, name));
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
        peer_refuse(call->peer, PHRASE(unavailable, why.text));
        free_loading(loading);
    }
}

void handle_play_on(const struct call *call)
{
    struct phrase why;
    if (!side_board_play_on(call->services->side_rooms, call->person, &why)) {
        peer_refuse(call->peer, why);
    }
}
