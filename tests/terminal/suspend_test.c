/* What Ctrl-Z costs a game on a private server. A session whose loop is not run stands for a
 * suspended client, which lets the test reach its server. */
#include "client/app/session.h"
#include "tests/support/client.h"
#include "tests/support/puppet.h"

static void ignore_news(struct session *session, enum session_news news, const char *text)
{
    (void)session, (void)news, (void)text;
}

/* Lagging is the first step towards a forfeit. lin falls silent later than ada. */
TEST(a_private_server_waits_for_a_suspended_player)
{
    static const struct session_hooks hooks = {.news = ignore_news};
    const struct plan plan = {.venue = VENUE_PRIVATE, .room.name = "main"};
    struct failure why;
    struct session *ada = session_open(uv_default_loop(), &plan, "ada", &hooks, NULL, &why);
    ck_assert_msg(ada, "%s", why.text);
    PUPPET_WAIT(model_room(&ada->model));

    struct client *lin = client_hello(client_connect(ada->plan.address.port), "lin");
    client_say(client_join(lin, "main", "player", ""), "{'type':'ping','id':1}");
    CLIENT_WAIT_UNTIL(client_player(lin, lin->id)->lagging);
    client_sync(lin);
    ck_assert(!client_player(lin, ada->model.self)->lagging);
    session_close(ada);
    PUPPET_WAIT(!uv_loop_alive(uv_default_loop()));
}
