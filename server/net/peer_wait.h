/* Requests that are answered later. */
#ifndef SERVER_NET_PEER_WAIT_H
#define SERVER_NET_PEER_WAIT_H

#include "server/net/peer.h"

/* The line being handled will be answered later. Reading goes on, so pass any line that must not
 * overtake it to peer_queue_line() first; that includes all that may begin a wait. */
void peer_begin_wait(struct peer *peer, struct peer_wait *wait);

/* The same for an answer from a disk that may hang. After READ_TIMEOUT_MS the line is refused, and
 * it is as if the peer had gone. */
void peer_begin_timed_wait(struct peer *peer, struct peer_wait *wait);

/* These send the answer or an error. They do nothing if the peer has gone, and are not for use
 * while handling a line. */
void peer_answer_wait(struct peer_wait *wait, const struct buffer *answer);
void peer_refuse_wait(struct peer_wait *wait, struct phrase why);

#endif
