#include "client/app/replay_viewer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void replay_viewer_close(struct replay_viewer *viewer)
{
    download_cancel(&viewer->download);
    viewer->subject = 0;
    if (viewer->session) {
        unlink(viewer->session->plan.replay);
        session_close(viewer->session);
        viewer->session = NULL;
        viewer->hooks->switched(viewer->context);
    }
    if (viewer->directory[0]) {
        rmdir(viewer->directory);
        viewer->directory[0] = '\0';
    }
}

static void report_progress(const struct replay_viewer *viewer, const char *words, const char *file)
{
    char text[PATH_SIZE + 16];
    snprintf(text, sizeof text, "%s %s", words, file);
    viewer->hooks->notice(viewer->context, text, false);
}

static void give_up(struct replay_viewer *viewer, const char *why)
{
    viewer->hooks->notice(viewer->context, why, true);
    replay_viewer_close(viewer);
}

static void fetch(struct replay_viewer *viewer, struct session *source, const char *name,
                  const char *directory)
{
    struct failure why;
    if (download_begin(&viewer->download, name, directory, &why)) {
        session_send(source, download_request(&viewer->download));
        report_progress(viewer, "Fetching", name);
    } else {
        give_up(viewer, why.text);
    }
}

void replay_viewer_save(struct replay_viewer *viewer, struct session *source, const char *name)
{
    replay_viewer_close(viewer);
    fetch(viewer, source, name, ".");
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

void replay_viewer_watch(struct replay_viewer *viewer, struct session *source, const char *name)
{
    struct failure why;
    replay_viewer_close(viewer);
    if (make_temporary_directory(viewer->directory, &why)) {
        fetch(viewer, source, name, viewer->directory);
    } else {
        give_up(viewer, why.text);
    }
}

static void on_news(struct session *session, enum session_news news, const char *text)
{
    struct replay_viewer *viewer = session->context;
    if (news == SESSION_ENDED) {
        give_up(viewer, text);
    } else if (news != SESSION_LINK) {
        viewer->hooks->notice(viewer->context, text, true);
    }
}

static void play_download(struct replay_viewer *viewer, const struct session *source)
{
    static const struct session_hooks hooks = {.news = on_news};
    struct plan plan;
    struct failure why;
    if (plan_replay(&plan, viewer->download.path, &why)) {
        viewer->session = session_open(source->loop, &plan, source->name, &hooks, viewer, &why);
    }
    if (viewer->session) {
        viewer->hooks->switched(viewer->context);
    } else {
        unlink(viewer->download.path);
        give_up(viewer, why.text);
    }
}

bool replay_viewer_take(struct replay_viewer *viewer, struct session *source,
                        const struct reply *reply)
{
    struct failure why;
    const enum download_status status = download_take(&viewer->download, reply, &why);
    if (status == DOWNLOAD_MORE) {
        session_send(source, download_request(&viewer->download));
    } else if (status == DOWNLOAD_FAILED) {
        give_up(viewer, why.text);
    } else if (status == DOWNLOAD_SAVED && viewer->directory[0]) {
        play_download(viewer, source);
    } else if (status == DOWNLOAD_SAVED) {
        report_progress(viewer, "Saved as", viewer->download.path);
    }
    return status != DOWNLOAD_UNRELATED;
}
