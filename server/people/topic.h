/* Something that many people follow, of which each needs only the newest version.
 *
 * Its message is encoded once, and handed out a share at a time to those who have waited longest. A
 * slow reader is passed over, and gets whatever is newest once it has caught up. */
#ifndef SERVER_PEOPLE_TOPIC_H
#define SERVER_PEOPLE_TOPIC_H

#include "server/net/peer.h"

/* A zeroed one follows nothing. */
struct subscription {
    struct list in_topic;
    struct peer *const *peer; /* where the reader's is kept, which is NULL while they are away */
    int64_t seen;             /* the version that they were last sent */
};

struct topic {
    const struct server_clock *clock;
    int64_t version;          /* its owner raises it with each change */
    struct shared_line *line; /* or NULL */
    int64_t line_version, made_at;
    struct list up_to_date, behind;
    struct server_clock shared_at; /* when the present share began */
    int32_t shared_work;
};

void topic_init(struct topic *topic, const struct server_clock *clock);

/* Lets go of its message. It can go on being used. */
void topic_drop_line(struct topic *topic);

/* `seen` is the version that they have, or -1. Subscribing again is harmless, and so is leaving. */
void topic_subscribe(struct topic *topic, struct subscription *subscription,
                     struct peer *const *peer, int64_t seen);
void topic_unsubscribe(struct subscription *subscription);

bool topic_has_subscribers(const struct topic *topic);

/* Whether it has changed since its message was made, and that is at least so old. */
bool topic_is_due(const struct topic *topic, int interval_ms);

/* Returns where to encode the message as things stand. */
struct buffer *topic_renew(struct topic *topic);

/* Sends the message to as many as one tick's share allows. `audience` is as for peer_tell(), and
 * `must_wait` may be NULL. Returns whether everyone has it. */
bool topic_share(struct topic *topic, int audience, bool (*must_wait)(const struct peer *peer));

/* The same for everyone at once, however many or slow they are. */
bool topic_send_to_all(struct topic *topic, int audience);

#endif
