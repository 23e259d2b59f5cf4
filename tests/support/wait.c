#include "tests/support/wait.h"

#include "tests/support/client.h"
#include "tests/support/screen.h"

static bool has_loop; /* libuv must not be started in a test that forks to call a function */

uv_loop_t *wait_loop(void)
{
    has_loop = true;
    return uv_default_loop();
}

void wait_turn(int64_t start, const char *what)
{
    if (test_now_ms() - start > TEST_PATIENCE_MS) {
        ck_abort_msg("waited in vain for %s", what);
    }
    client_pump(1);
    screen_pump(0);
    if (has_loop) {
        uv_run(uv_default_loop(), UV_RUN_NOWAIT);
    }
}
