#include "server/export/frames.h"

#include "server/replays/replay_runner.h"
#include "server/room/feed.h"

enum {
    TICKS_A_FRAME = 2
};

static void add_frame(struct feed *feed, bool is_first, struct buffer *out)
{
    feed_refresh(feed);
    struct frame frame = frame_begin(out, match_tick(feed->match), (struct maybe){0});
    for (int seat = 0; seat < match_setup(feed->match)->seat_count; seat++) {
        if (is_first) {
            feed_add_full(feed, seat, false, &frame);
        } else if (seat_set_has(&feed->changed[CADENCE_LIVE], seat)) {
            feed_add_diff(feed, seat, CADENCE_LIVE, true, &frame);
        }
    }
    for (int i = 0; i < feed->event_count; i++) {
        feed_add_event(feed, i, &frame);
    }
    if (frame_end(&frame, false)) {
        out->bytes[out->length - 1] = ',';
    }
    feed->event_count = 0;
    feed_mark_sent(feed, CADENCE_LIVE, feed->changed[CADENCE_LIVE]);
    feed_forget_json(feed);
}

static cJSON *play(const struct replay *replay)
{
    struct replay_runner runner = replay_runner_start(replay);
    struct feed feed;
    struct buffer out = {0};
    feed_init(&feed, runner.match);
    buffer_append_text(&out, "[");
    add_frame(&feed, true, &out);
    while (!replay_runner_is_at_end(&runner) &&
           replay_runner_advance(&runner, match_tick(runner.match) + TICKS_A_FRAME, NULL)) {
        add_frame(&feed, false, &out);
    }
    out.bytes[out.length - 1] = ']';
    feed_free(&feed);
    match_destroy(runner.match);
    return json_from_buffer(&out);
}

cJSON *frames_of(const char *path)
{
    struct replay replay;
    cJSON *frames = replay_runner_load(path, &replay, &(struct failure){""}) ? play(&replay) : NULL;
    replay_free(&replay);
    return frames;
}
