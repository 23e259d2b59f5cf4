/* The part of peer.h that is for requests which are answered later. */
#include "server/net/peer.h"

#include <string.h>

#include "server/support/limits.h"

void peer_begin_wait(struct peer *peer, struct peer_wait *wait)
{
    *wait = (struct peer_wait){.peer = peer, .request = peer->answering};
    peer->wait = wait;
}

void peer_begin_timed_wait(struct peer *peer, struct peer_wait *wait)
{
    peer_begin_wait(peer, wait);
    wait->deadline = peer->peers->clock->now + READ_TIMEOUT_MS;
}

bool peer_is_owed_answers(const struct peer *peer)
{
    return peer->wait || peer->queued.length > 0;
}

bool peer_queue_line(struct peer *peer, const char *line)
{
    if (peer->handles_queued || !peer_is_owed_answers(peer)) {
        return false;
    }
    buffer_append(&peer->queued, line, strlen(line) + 1);
    return true;
}

static void end_wait(struct peer *peer)
{
    peer->wait->peer = NULL;
    peer->wait = NULL;
    turns_join(&peer->peers->turns, &peer->turn);
}

void peer_answer_wait(struct peer_wait *wait, const struct buffer *answer)
{
    if (wait->peer) {
        buffer_append(peer_output(wait->peer), answer->bytes, answer->length);
        end_wait(wait->peer);
    }
}

void peer_refuse_wait(struct peer_wait *wait, struct phrase why)
{
    struct peer *peer = wait->peer;
    if (peer) {
        peer->answering = wait->request;
        peer_refuse(peer, why);
        peer->answering = NULL;
        end_wait(peer);
    }
}
