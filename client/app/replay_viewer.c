#include "client/app/replay_viewer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void replay_viewer_close(struct app *app)
{
    struct replay_viewer *viewer = &app->viewer;
    download_cancel(&viewer->download);
    if (viewer->session) {
        unlink(viewer->session->plan.replay);
        session_close(viewer->session);
        viewer->session = NULL;
        app->lineup = (struct lineup){0};
        app->dirty = true;
    }
    if (viewer->directory[0]) {
        rmdir(viewer->directory);
        viewer->directory[0] = '\0';
    }
}

static void give_up(struct app *app, const char *why)
{
    app_complain(app, why);
    replay_viewer_close(app);
}

static void fetch(struct app *app, const char *name, const char *directory)
{
    struct failure why;
    if (download_begin(&app->viewer.download, name, directory, &why)) {
        session_send(app->session, download_request(&app->viewer.download));
        app_remark(app, "Fetching %s", name);
    } else {
        give_up(app, why.text);
    }
}

void replay_viewer_save(struct app *app, const char *name)
{
    replay_viewer_close(app);
    fetch(app, name, ".");
}

static bool make_temporary_directory(char path[PATH_SIZE], struct failure *why)
{
    size_t size = PATH_SIZE;
    const bool made = uv_os_tmpdir(path, &size) == 0 &&
                      path_join(path, path, "linefall-XXXXXX", why) && mkdtemp(path);
    if (!made) {
        failure_set(why, "cannot make a temporary folder: %s", strerror(errno));
        path[0] = '\0';
    }
    return made;
}

void replay_viewer_watch(struct app *app, const char *name)
{
    struct failure why;
    replay_viewer_close(app);
    if (make_temporary_directory(app->viewer.directory, &why)) {
        fetch(app, name, app->viewer.directory);
    } else {
        give_up(app, why.text);
    }
}

static void on_news(struct session *session, enum session_news news, const char *text)
{
    struct app *app = session->context;
    app->dirty = true;
    if (news == SESSION_ENDED) {
        give_up(app, text);
    } else if (news != SESSION_LINK) {
        app_complain(app, text);
    }
}

static void show(struct app *app, const char *path)
{
    static const struct session_hooks hooks = {.news = on_news};
    struct plan plan;
    struct failure why;
    if (plan_replay(&plan, path, &why)) {
        app->viewer.session = session_open(app->loop, &plan, app->session->name, &hooks, app, &why);
    }
    if (app->viewer.session) {
        app->lineup = (struct lineup){0};
        app->notice.at = 0;
        app_close_all(app);
    } else {
        unlink(path);
        give_up(app, why.text);
    }
}

bool replay_viewer_take(struct app *app, const struct reply *reply)
{
    struct download *download = &app->viewer.download;
    struct failure why;
    const enum download_status status = download_take(download, reply, &why);
    if (status == DOWNLOAD_MORE) {
        session_send(app->session, download_request(download));
    } else if (status == DOWNLOAD_FAILED) {
        give_up(app, why.text);
    } else if (status == DOWNLOAD_SAVED && app->viewer.directory[0]) {
        show(app, download->path);
    } else if (status == DOWNLOAD_SAVED) {
        app_remark(app, "Saved as %s", download->path);
    }
    return status != DOWNLOAD_UNRELATED;
}
