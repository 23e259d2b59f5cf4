#include "client/commands/demo.h"

#include <stdio.h>

#include "client/app/session.h"
#include "client/commands/table.h"
#include "common/figures.h"

static void print_ranking(const struct model *model)
{
    const struct result *result = model_result(model);
    struct table table = {.alignment = "<<>>>>>"};
    table_add(&table, "Place\tName\tTime\tLines\tAttack\tpps\tapm");
    for (int i = 0; i < result->ranking_count; i++) {
        const struct placing *row = &result->ranking[i];
        table_add(&table, "%s\t%s\t%s\t%d\t%d\t%s\t%s", figure_place(row->place).text, row->name,
                  figure_clock(row->ticks).text, row->lines, row->attack,
                  figure_pps(row->pieces, row->ticks).text,
                  figure_apm(row->attack, row->ticks).text);
    }
    struct buffer text = {0};
    table_finish(&table, &text);
    printf("%s\n\n%s", model_verdict(model).text, text.bytes);
    buffer_free(&text);
}

static bool on_reply(struct session *session, const struct reply *reply)
{
    if (reply->type != REPLY_RESULT) {
        return false;
    }
    print_ranking(&session->model);
    *(enum exit_status *)session->context = EXIT_OK;
    session_close(session);
    return true;
}

/* Any refusal means that the round will never come. */
static void on_news(struct session *session, enum session_news news, const char *text)
{
    if (news != SESSION_LINK) {
        options_complain(text);
    }
    if (news != SESSION_LINK && news != SESSION_SERVER_TROUBLE) {
        session_close(session);
    }
}

enum exit_status demo_run(void)
{
    static const struct session_hooks hooks = {.news = on_news, .reply = on_reply};
    const struct plan plan = plan_demo(true);
    enum exit_status status = EXIT_FAILED;
    struct failure why;
    uv_loop_t *loop = uv_default_loop();
    if (session_open(loop, &plan, "demo", &hooks, &status, &why)) {
        puts("Four bots play one round, which takes about half a minute.");
        fflush(stdout);
    } else {
        options_complain(why.text);
    }
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
    return status;
}
