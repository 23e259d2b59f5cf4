#include "client/net/download.h"

#include <stdio.h>
#include <string.h>

#include "client/system/files.h"

bool download_begin(struct download *download, const char *name, const char *directory,
                    struct failure *why)
{
    download_cancel(download);
    /* The name is the server's, so it must not choose another folder or a hidden file. */
    if (!name[0] || name[0] == '.' || strpbrk(name, "/\\") || strlen(name) > DOWNLOAD_NAME_MAX) {
        return FAIL(why, "the server's name for the replay is not a plain file name");
    }
    COPY_TEXT(download->name, name);
    COPY_TEXT(download->path, PATH_IN(directory, name));
    download->active = true;
    return true;
}

struct request download_request(const struct download *download)
{
    return (struct request){
        .type = REQUEST_GET_REPLAY,
        .get_replay = {.name = download->name, .offset = (int32_t)download->bytes.length},
    };
}

static enum download_status take_part(struct download *download, const char *data, bool last,
                                      struct failure *why)
{
    buffer_append_text(&download->bytes, data);
    if (download->bytes.length > REPLAY_BYTES_MAX) {
        failure_set(why, "the replay is larger than %d bytes", REPLAY_BYTES_MAX);
        return DOWNLOAD_FAILED;
    }
    if (last) {
        return files_create(download->path, &download->bytes, why) ? DOWNLOAD_SAVED
                                                                   : DOWNLOAD_FAILED;
    }
    if (!data[0]) {
        failure_set(why, "the server sent an empty part of the replay");
        return DOWNLOAD_FAILED;
    }
    return DOWNLOAD_MORE;
}

enum download_status download_take(struct download *download, const struct reply *reply,
                                   struct failure *why)
{
    enum download_status status = DOWNLOAD_UNRELATED;
    if (!download->active) {
        return status;
    }
    if (reply->type == REPLY_ERROR && reply_refuses(reply, REQUEST_GET_REPLAY)) {
        failure_set(why, "%s", reply_words(reply).text);
        status = DOWNLOAD_FAILED;
    } else if (reply->type == REPLY_REPLAY_PART &&
               strcmp(reply->replay_part.name, download->name) == 0 &&
               (size_t)reply->replay_part.offset == download->bytes.length) {
        status = take_part(download, reply->replay_part.data, reply->replay_part.last, why);
    }
    if (status == DOWNLOAD_SAVED || status == DOWNLOAD_FAILED) {
        download_cancel(download);
    }
    return status;
}

void download_cancel(struct download *download)
{
    download->active = false;
    buffer_free(&download->bytes);
}
