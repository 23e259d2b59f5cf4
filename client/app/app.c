#include "client/app/app.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "client/app/host_answers.h"
#include "client/net/credentials.h"
#include "client/system/home.h"
#include "common/language.h"

enum {
    DEFAULT_BOT_LEVEL = 1,
    NOTICES_TOGETHER_MS = 200,
    NOTICES_TOGETHER_BYTES = 280,
};

bool app_is_reviewing(const struct app *app)
{
    return app->session && app->session->side && model_is_replay(app->session->side);
}

const struct model *app_model(const struct app *app)
{
    return app_is_reviewing(app) ? app->session->side : &app->session->model;
}

const struct model *app_steered(const struct app *app)
{
    return session_steered(app->session);
}

int64_t app_now(const struct app *app)
{
    return session_now(app->loop);
}

struct page_state *app_top(struct app *app)
{
    return app->dialog_count > 0 ? &app->dialogs[app->dialog_count - 1] : &app->base;
}

bool app_pause(struct app *app)
{
    struct session *session = app->session;
    const struct model *model = session ? &session->model : NULL;
    if (!model || !model_is_alone(model) || !model_is_running(model) || !model_is_playing(model)) {
        return false;
    }
    session_set_paused(session, true);
    return true;
}

void app_open(struct app *app, const struct page *page, int32_t subject)
{
    handling_release_all(&app->handling);
    app->paused_for_dialog |= app_pause(app);
    app->dialog_count = min_int(app->dialog_count + 1, APP_DIALOGS_MAX);
    *app_top(app) = (struct page_state){.page = page, .subject = subject};
    app->dirty = true;
}

void app_close(struct app *app)
{
    app->dialog_count = max_int(app->dialog_count - 1, 0);
    app->dirty = true;
    if (app->dialog_count == 0 && app->paused_for_dialog) {
        app->paused_for_dialog = false;
        session_set_paused(app->session, false);
    }
}

void app_close_all(struct app *app)
{
    app->dialog_count = 0;
    app_close(app);
}

void app_notify(struct app *app, bool is_trouble, const char *text)
{
    app->notice = (struct notice){words_of("%s", text), app_now(app), is_trouble, 0};
    app->dirty = true;
}

void app_finish(struct app *app, int status, const char *exit_message)
{
    if (!app->finished) {
        app->finished = true;
        app->status = status;
        failure_set(&app->exit_message, "%s", exit_message);
    }
}

/* `join` and `watch` without an address go straight in when there is no choice to make, even if
 * the host comes later. After a key press, the player chooses from the menu instead. */
static void on_servers_changed(void *context)
{
    struct app *app = context;
    const int count = finder_count(app->finder);
    app->dirty = true;
    if (app->has_menu || !app->search_settled) {
        return;
    }
    if (count == 1) {
        struct plan plan = plan_from_options(app->options, SERVER_KIND_REMOTE);
        plan.address = finder_server(app->finder, 0)->address;
        app_visit(app, &plan);
    } else {
        app->has_menu = count > 1;
        app_remark(app, "%s",
                   count ? tr("Choose a server from the list")
                         : tr("No server has answered yet. Wait, or type an address"));
    }
}

static void on_search_settled(void *context)
{
    struct app *app = context;
    app->search_settled = true;
    on_servers_changed(app);
}

static void open_menu(struct app *app)
{
    static const struct finder_callbacks callbacks = {on_servers_changed, on_search_settled};
    struct failure why;
    app->finder = finder_start(app->loop, &callbacks, app, &why);
    if (!app->finder) {
        app->has_menu = true;
        app_complain(app, why.text);
    }
}

void app_stop(struct app *app)
{
    if (!app->options->guest) {
        newcomer_save(&app->newcomer);
    }
    download_cancel(&app->download);
    if (app->finder) {
        finder_stop(app->finder);
    }
    if (app->session) {
        session_close(app->session);
    }
    buffer_free(&app->fumen_prompt.text);
    buffer_free(&app->forms.typed_ahead);
    app->forms = (struct forms){0};
    app->finder = NULL;
    app->session = NULL;
    app->paused_for_dialog = app->link_was_lost = false;
    app->notice.at = 0;
    app_close_all(app);
}

/* `trouble` is "" if the player chose to go. */
static void end_visit(struct app *app, const char *trouble)
{
    struct failure why;
    failure_set(&why, "%s", trouble); /* it may live in the session */
    app_stop(app);
    if (!app->has_menu) {
        app_finish(app, why.text[0] ? EXIT_FAILED : EXIT_OK, why.text);
        return;
    }
    open_menu(app);
    if (why.text[0]) {
        app_complain(app, why.text);
    }
}

void app_leave(struct app *app)
{
    if (model_room(&app->session->model)) {
        session_send(app->session, (struct request){.type = REQUEST_LEAVE});
    }
    end_visit(app, "");
}

void app_stop_server(struct app *app)
{
    session_stop_server(app->session);
    end_visit(app, "");
}

static void take_link_change(struct app *app)
{
    const bool lost = session_link(app->session) == CONNECTION_RECONNECTING;
    if (lost) {
        handling_release_all(&app->handling);
        download_cancel(&app->download);
    } else if (app->link_was_lost) {
        app_remark(app, "%s", tr("Reconnected"));
    }
    app->link_was_lost = lost;
}

/* A review begins with the player whom the server has chosen, and over whatever asked for it. */
static void take_side_board(struct app *app)
{
    handling_release_all(&app->handling);
    app->view.lineup = (struct lineup){0};
    if (app_is_reviewing(app)) {
        app->view.lineup.picked = model_room(app_model(app))->playback.id;
        app->notice.at = 0;
        app_close_all(app);
    }
}

/* One thing can bring several notices, and none may hide another. Only the last says what is next.
 */
static void take_notice(struct app *app, const char *text)
{
    const struct notice *last = &app->notice;
    const int length = (int)strcspn(text, "\n");
    const bool joins = app_now(app) - last->at < NOTICES_TOGETHER_MS &&
                       last->unasked_bytes + length < NOTICES_TOGETHER_BYTES &&
                       !strstr(last->words.text, FORMAT("%.*s", length, text));
    const struct words happened =
        words_of("%.*s%.*s ", joins ? last->unasked_bytes : 0, last->words.text, length, text);
    app_complain(app, FORMAT("%s%s", happened.text, text + length + 1));
    app->notice.unasked_bytes = (int)strlen(happened.text);
}

static void on_predicted(struct session *session)
{
    struct app *app = session->context;
    if (app->show_moves) {
        app->show_moves(app);
    }
}

static void on_news(struct session *session, enum session_news news, const char *text)
{
    struct app *app = session->context;
    app->dirty = true;
    switch (news) {
    case SESSION_LINK:
        take_link_change(app);
        break;
    case SESSION_SIDE_BOARD:
        take_side_board(app);
        break;
    case SESSION_NEW_KEY:
    case SESSION_SERVER_PASSWORD:
    case SESSION_ROOM_PASSWORD:
        app->hooks->ask[news](app);
        break;
    case SESSION_NOTICE:
        take_notice(app, text);
        break;
    case SESSION_ENDED:
        end_visit(app, text);
        break;
    default:
        app_complain(app, text);
    }
}

/* Nobody should lose a round because a dialog or a replay was in the way. A half-typed line stays
 * open, or the rest of it would be taken for game keys, and "quickly" would forfeit. */
static void call_to_play(struct app *app)
{
    if (!app->hooks->is_typing(app)) {
        app_close_all(app);
    }
    app->ring = true;
}

static void close_dialogs_for_round(struct app *app, const struct model *model)
{
    const bool starting = model_is_playing(model) && !app->was_playing;
    app->was_playing = model_is_playing(model);
    if (starting) {
        call_to_play(app);
    } else if (app->dialog_count > 0 && !app->paused_for_dialog) {
        app->paused_for_dialog = app_pause(app); /* it was opened in the countdown */
    }
}

/* Unless the notice came with this very change. */
static void forget_what_was_next(struct app *app)
{
    struct notice *notice = &app->notice;
    if (notice->unasked_bytes > 0 && app_now(app) - notice->at >= NOTICES_TOGETHER_MS) {
        notice->words.text[notice->unasked_bytes] = '\0';
    }
}

/* A player whose match is due finds the cursor on Ready, whatever they were looking at. */
static void follow_event(struct app *app, const struct model *model)
{
    const struct tournament_info *tournament = model_tournament(model);
    const int32_t match = model_player(model, model->self) ? model_room(model)->match : 0;
    const bool offered = tournament && tournament->state == TOURNAMENT_OPEN;
    if (match && match != app->seated_match) {
        call_to_play(app);
        app->base = (struct page_state){.page = app->base.page};
        forget_what_was_next(app);
    }
    if (offered && !app->was_offered && model_is_playing(model)) {
        app_remark(app, "%s", TR("{0} is open for entries", tournament->name));
    }
    app->seated_match = match;
    app->was_offered = offered;
}

/* Returns whether the message belonged to a download. */
static bool take_download(struct app *app, const struct reply *reply)
{
    struct failure why;
    const enum download_status status = download_take(&app->download, reply, &why);
    if (status == DOWNLOAD_MORE) {
        session_send(app->session, download_request(&app->download));
    } else if (status == DOWNLOAD_FAILED) {
        app_complain(app, why.text);
    } else if (status == DOWNLOAD_SAVED) {
        app_remark(app, "%s", TR("Saved as {0}", app->download.path));
    }
    return status != DOWNLOAD_UNRELATED;
}

static bool on_reply(struct session *session, const struct reply *reply)
{
    struct app *app = session->context;
    close_dialogs_for_round(app, &session->model);
    follow_event(app, &session->model);
    if (reply->type == REPLY_LEFT) {
        app->paused_for_dialog = false;
        if (reply->left.reason != LEFT_CLOSED) { /* which comes by the server's clock */
            app_close_all(app);
        }
    } else if (reply->type == REPLY_WELCOME && app->options->delayed_keys && !session->entered) {
        chat_add(&session->model.chat, app_now(app), "",
                 TR("Your ssh holds each key for up to 20 ms, unless you start it with {0}",
                    "-o ObscureKeystrokeTiming=no"));
    } else if (reply->type == REPLY_RESULT) {
        app->ring |= model_placing(&session->model, session->model.self) != NULL;
    }
    return app->hooks->take_reply(app, reply) || take_download(app, reply);
}

/* The server knows an SSH guest by their key. A projector must not take its owner's place, and a
 * private server has no use for one. */
static bool needs_identity(const struct plan *plan)
{
    return !plan->guest && !plan->projector && plan->server_kind != SERVER_KIND_PRIVATE;
}

void app_visit(struct app *app, const struct plan *plan)
{
    static const struct session_hooks hooks = {on_news, on_reply, on_predicted};
    struct failure why;
    app_stop(app);
    app->view.lineup = (struct lineup){0};
    app->was_playing = false;
    struct plan signed_plan = *plan;
    signed_plan.offered_bots = app->options->bots;
    signed_plan.transcript = app->options->transcript;
    if (needs_identity(plan)) {
        if (!app->identity[0] && !credentials_identity(app->identity, &why)) {
            app_complain(app, why.text);
        }
        signed_plan.identity = app->identity;
    }
    app->session = session_open(app->loop, &signed_plan,
                                app->options->name ? app->options->name
                                                   : config_player_name(&app->config).text,
                                &hooks, app, &why);
    if (!app->session) {
        end_visit(app, why.text);
    }
}

void app_save_replay(struct app *app, const char *name)
{
    struct failure why;
    if (download_begin(&app->download, name, ".", &why)) {
        session_send(app->session, download_request(&app->download));
        app_remark(app, "%s", TR("Fetching {0}", name));
    } else {
        app_complain(app, why.text);
    }
}

static bool plan_of_command(const struct options *options, struct plan *plan, struct failure *why)
{
    switch (options->subcommand) {
    case SUBCOMMAND_SOLO:
        *plan = plan_solo(options->solo, options->goal);
        settings_copy(&plan->room.settings.values, &options->practice);
        plan->room.settings.given |= options->practice.given;
        return true;
    case SUBCOMMAND_DEMO:
        *plan = plan_demo(false);
        return true;
    case SUBCOMMAND_REPLAY:
        return plan_replay(plan, options->path, why);
    default:
        *plan =
            plan_from_options(options, options->subcommand == SUBCOMMAND_HOST ? SERVER_KIND_HOSTED
                                                                              : SERVER_KIND_REMOTE);
        return true;
    }
}

static void on_action(void *context, enum action action, bool repeat)
{
    struct app *app = context;
    if (app->hooks->take_action(app, action)) {
        return;
    }
    struct session *session = app->session;
    if (session) {
        session_act(session, action, repeat);
        if (model_is_running(session_steered(session))) {
            app->gestures.steered_at = app_now(app);
            newcomer_note(&app->newcomer, action); /* its hint can wait for the next full redraw */
        }
    }
}

void app_start(struct app *app, const struct app_hooks *hooks)
{
    const struct options *options = app->options;
    app->hooks = hooks;
    app->handling =
        (struct handling){.callback = on_action, .context = app, .rates = app->config.rates};
    app->drafts.host = plan_from_options(options, SERVER_KIND_HOSTED);
    app->drafts.bot_game = settings_default();
    app->drafts.practice = settings_default();
    const struct settings_patch practice = solo_game_settings(SOLO_PRACTICE, 0);
    settings_apply(&app->drafts.practice, &practice);
    app->drafts.bots = 1;
    app->drafts.bot_level = DEFAULT_BOT_LEVEL;
    app->has_menu = options->subcommand == SUBCOMMAND_MENU;
    app->dirty = true;
    if (!options->guest) {
        newcomer_load(&app->newcomer);
        host_answers_load(&app->drafts.host);
    }

    const bool has_company = app->has_menu || options->subcommand == SUBCOMMAND_JOIN ||
                             options->subcommand == SUBCOMMAND_HOST;
    if (has_company && app->newcomer.is_new && !options->name && !app->config.name[0] &&
        home_can_keep(HOME_SETTINGS, NULL)) {
        hooks->ask_name(app);
    } else {
        app_begin(app);
    }
}

void app_begin(struct app *app)
{
    const struct options *options = app->options;
    const bool seeks_server =
        options->subcommand == SUBCOMMAND_JOIN || options->subcommand == SUBCOMMAND_WATCH;
    struct plan plan;
    struct failure why;
    if (app->has_menu || (seeks_server && !options->has_address)) {
        open_menu(app);
    } else if (plan_of_command(options, &plan, &why)) {
        app_visit(app, &plan);
    } else {
        app_finish(app, EXIT_FAILED, why.text);
    }
}
