/* What Ctrl-Z costs a game on a private server. A session whose loop is not run stands for a
 * suspended client, which lets the test reach its server. */
#include "client/app/session.h"
#include "tests/support/client.h"
#include "tests/support/puppet.h"

static void ignore_news(struct session *session, enum session_news news, const char *text)
{
    (void)session, (void)news, (void)text;
}

static struct session *open_privately(const struct plan *plan)
{
    static const struct session_hooks hooks = {.news = ignore_news};
    struct failure why;
    struct session *session = session_open(wait_loop(), plan, "ada", &hooks, NULL, &why);
    ck_assert_msg(session, "%s", why.text);
    WAIT_UNTIL(model_room(&session->model));
    return session;
}

static void close_and_reap(struct session *session)
{
    session_close(session);
    WAIT_UNTIL(!uv_loop_alive(wait_loop()));
}

/* Lagging is the first step towards a forfeit. lin falls silent later than ada. */
TEST(a_private_server_waits_for_a_suspended_player)
{
    struct session *ada =
        open_privately(&(struct plan){.server_kind = SERVER_KIND_PRIVATE, .room.name = "main"});
    struct client *lin = client_hello(client_connect(ada->plan.address.port), "lin");
    client_say(client_join(lin, "main", "player", ""), "{'type':'ping','id':1}");
    WAIT_UNTIL(client_player(lin, lin->id)->lagging);
    client_sync(lin);
    ck_assert(!client_player(lin, ada->model.self)->lagging);
    close_and_reap(ada);
}

TEST(the_clock_stops_when_a_pause_is_asked_for_not_when_it_is_answered)
{
    const struct plan plan = plan_solo(SOLO_MARATHON, 0);
    struct session *ada = open_privately(&plan);
    WAIT_UNTIL(model_is_running(&ada->model));
    const int64_t now = session_now(ada->loop);
    const int32_t shown = model_clock(&ada->model, now);
    session_set_paused(ada, true);
    ck_assert_int_eq(model_clock(&ada->model, now + 60000), shown);
    close_and_reap(ada);
}
