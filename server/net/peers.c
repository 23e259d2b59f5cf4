/* The part of peer.h that is for all the connections at once: their deadlines, and whose turn it is
 * to be written to. */
#include "server/net/peer.h"

#include "server/net/peer_wait.h"
#include "server/support/limits.h"

enum {
    LONG_NEWS_BYTES = 4 * 1024,
};

static void sweep_paused(struct peer *peer)
{
    if (peer->person) {
        peer->since = peer->peers->clock->now; /* skip the time-out, as we paused reading */
    }
    turns_join(&peer->peers->turns, &peer->turn);
}

static void check_wait(struct peer *peer)
{
    struct peer_wait *wait = peer->wait;
    if (wait && wait->deadline && peer->peers->clock->now > wait->deadline) {
        peer_refuse_wait(wait, PHRASE(disk_silent));
    }
}

static void probe_if_silent(struct peer *peer)
{
    const int64_t now = peer->peers->clock->now;
    if (peer->transport->probe && peer->person && now - peer->since > PROBE_AFTER_MS &&
        now - peer->probed_at > PROBE_AFTER_MS) {
        peer->probed_at = now;
        peer->transport->probe(peer);
    }
}

static void check_silence(struct peer *peer)
{
    const int64_t waited = peer->peers->clock->now - peer->since;
    if (!peer->person && waited > HELLO_TIMEOUT_MS) {
        peer_fail(peer, PHRASE(no_hello, NUMBER(HELLO_TIMEOUT_MS / 1000)));
    } else if (peer->has_pinged && waited > SILENCE_TIMEOUT_MS) {
        peer_fail(peer, PHRASE(silent, NUMBER(SILENCE_TIMEOUT_MS / 1000)));
    } else if (peer->has_pinged && waited > LAGGING_AFTER_MS) {
        peer_set_lagging(peer, true);
    }
}

void peers_init(struct peers *peers)
{
    counted_list_init(&peers->open);
    counted_list_init(&peers->lingering);
    list_init(&peers->unflushed);
    list_init(&peers->deferred);
    turns_init(&peers->turns);
}

void peers_sweep(struct peers *peers)
{
    peers->work += peers->open.count / SWEPT_PER_WORK;
    LIST_EACH (peer, &peers->open.head, struct peer, in_peers) {
        if (peer->paused) {
            sweep_paused(peer);
        } else if (peer->inbox.length > 0) {
            turns_join(&peers->turns, &peer->turn); /* it may have been short of credit */
        }
        check_wait(peer);
        probe_if_silent(peer);
        check_silence(peer);
    }
    LIST_EACH (peer, &peers->lingering.head, struct peer, in_peers) {
        if (peer->peers->clock->now - peer->since > LINGER_MS) {
            peer->transport->close(peer);
        }
    }
}

void peers_flush(struct peers *peers)
{
    int32_t work = 0;
    LIST_EACH (peer, &peers->unflushed, struct peer, in_unflushed) {
        const size_t news = outbox_length(&peer->outbox);
        if (news <= LONG_NEWS_BYTES) {
            peer_flush(peer);
        } else if (work < SHARE_WORK) {
            work += peer_work_of_writing(news);
            peer_flush(peer);
        } else {
            list_remove(&peer->in_unflushed); /* it is among the deferred too */
        }
    }
}

struct peer *peers_first_due(struct peers *peers)
{
    struct peer *peer = LIST_FIRST(&peers->deferred, struct peer, in_deferred);
    return peer && peer->write_by <= peers->clock->ticks ? peer : NULL;
}

void peers_fail_all(struct peers *peers, struct phrase why)
{
    LIST_EACH (peer, &peers->open.head, struct peer, in_peers) {
        peer_fail(peer, why);
    }
}

void peers_close_lingering(struct peers *peers)
{
    LIST_EACH (peer, &peers->lingering.head, struct peer, in_peers) {
        peer->transport->close(peer);
    }
}
