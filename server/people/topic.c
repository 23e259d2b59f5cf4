#include "server/people/topic.h"

#include "server/support/limits.h"

void topic_init(struct topic *topic, const struct server_clock *clock)
{
    *topic = (struct topic){.clock = clock};
    list_init(&topic->up_to_date);
    list_init(&topic->behind);
}

void topic_drop_line(struct topic *topic)
{
    shared_line_release(topic->line);
    topic->line = NULL;
}

void topic_subscribe(struct topic *topic, struct subscription *subscription,
                     struct peer *const *peer, int64_t seen)
{
    topic_unsubscribe(subscription);
    *subscription = (struct subscription){.peer = peer, .seen = seen};
    list_append(seen < topic->line_version ? &topic->behind : &topic->up_to_date,
                &subscription->in_topic);
}

void topic_unsubscribe(struct subscription *subscription)
{
    list_remove(&subscription->in_topic);
}

bool topic_has_subscribers(const struct topic *topic)
{
    return !list_is_empty(&topic->up_to_date) || !list_is_empty(&topic->behind);
}

bool topic_is_due(const struct topic *topic, int interval_ms)
{
    return topic->line_version != topic->version &&
           topic->clock->now - topic->made_at >= interval_ms;
}

struct buffer *topic_renew(struct topic *topic)
{
    topic_drop_line(topic);
    topic->line = shared_line_create();
    topic->line_version = topic->version;
    topic->made_at = topic->clock->now;
    list_move_all(&topic->up_to_date, &topic->behind);
    return &topic->line->text;
}

static bool hand_out(struct topic *topic, int audience, bool is_urgent,
                     bool (*must_wait)(const struct peer *peer))
{
    LIST_EACH (reader, &topic->behind, struct subscription, in_topic) {
        struct peer *peer = *reader->peer;
        if (peer && reader->seen < topic->line_version) {
            if (!is_urgent && topic->shared_work >= TOPIC_SHARE_WORK) {
                return false;
            }
            const bool waits = peer_is_congested(peer) || (must_wait && must_wait(peer));
            if ((waits && !is_urgent) || !peer_tell(peer, topic->line, audience)) {
                continue;
            }
            reader->seen = topic->line_version;
            topic->shared_work += audience > SMALL_ROOM_MEMBERS_MAX
                                      ? peer_work_of_writing(topic->line->text.length)
                                      : 0;
        }
        list_remove(&reader->in_topic);
        list_append(&topic->up_to_date, &reader->in_topic);
    }
    return list_is_empty(&topic->behind);
}

bool topic_share(struct topic *topic, int audience, bool (*must_wait)(const struct peer *peer))
{
    if (topic->shared_at.now != topic->clock->now ||
        topic->shared_at.ticks != topic->clock->ticks) {
        topic->shared_at = *topic->clock;
        topic->shared_work = 0;
    }
    return hand_out(topic, audience, false, must_wait);
}

bool topic_send_to_all(struct topic *topic, int audience)
{
    return hand_out(topic, audience, true, NULL);
}
