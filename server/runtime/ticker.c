#include "server/runtime/ticker.h"

#include "common/limits.h"
#include "common/util/base.h"

enum {
    NS_PER_MS = 1000 * 1000,
    NS_PER_SECOND = 1000 * NS_PER_MS,
    /* After a longer stall, the lost time is skipped: nobody could have played through it. */
    CATCH_UP_TICKS_MAX = 15,
};

static uint64_t next_deadline(const struct ticker *ticker)
{
    return ticker->origin + (ticker->done + 1) * NS_PER_SECOND / TICKS_PER_SECOND;
}

static void on_timer(uv_timer_t *timer);

static void arm(struct ticker *ticker)
{
    uv_update_time(ticker->timer.loop);
    const uint64_t now = uv_hrtime();
    const uint64_t deadline = next_deadline(ticker);
    /* Never 0 ms: libuv would run the timer again without polling for I/O. */
    const uint64_t wait = deadline > now ? (deadline - now + NS_PER_MS - 1) / NS_PER_MS : 1;
    uv_timer_start(&ticker->timer, on_timer, wait, 0);
}

static void on_timer(uv_timer_t *timer)
{
    struct ticker *ticker = CONTAINER_OF(timer, struct ticker, timer);
    const uint64_t now = uv_hrtime();
    for (int ticks = 0; next_deadline(ticker) <= now; ticks++) {
        if (ticks == CATCH_UP_TICKS_MAX) {
            ticker->origin = now;
            ticker->done = 0;
            break;
        }
        ticker->done++;
        ticker->tick(ticker);
    }
    arm(ticker);
}

void ticker_init(struct ticker *ticker, uv_loop_t *loop, void (*tick)(struct ticker *ticker))
{
    *ticker = (struct ticker){.tick = tick};
    uv_timer_init(loop, &ticker->timer);
}

void ticker_run(struct ticker *ticker, bool running)
{
    if (running == ticker->running) {
        return;
    }
    ticker->running = running;
    if (running) {
        ticker->origin = uv_hrtime();
        ticker->done = 0;
        arm(ticker);
    } else {
        uv_timer_stop(&ticker->timer);
    }
}
