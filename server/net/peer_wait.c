#include "server/net/peer_wait.h"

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
