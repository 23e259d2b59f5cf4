/* Fetches a replay part by part and saves it. The caller carries the messages: it sends
 * download_request() after download_begin() and after each DOWNLOAD_MORE, and passes replies to
 * download_take(). No file appears until the last part has come. */
#ifndef CLIENT_NET_DOWNLOAD_H
#define CLIENT_NET_DOWNLOAD_H

#include "common/os/paths.h"
#include "protocol/wire/message.h"

enum {
    DOWNLOAD_NAME_MAX = 200
};

/* A zeroed download is idle. */
struct download {
    bool active;
    char name[DOWNLOAD_NAME_MAX + 1];
    char path[PATH_SIZE]; /* after DOWNLOAD_SAVED, where the file is */
    struct buffer bytes;  /* so far */
};

enum download_status {
    DOWNLOAD_UNRELATED, /* the reply is not for this download */
    DOWNLOAD_MORE,
    DOWNLOAD_SAVED,
    DOWNLOAD_FAILED,
};

/* Cancels any earlier download. The file will go into `directory`, which is made if need be,
 * under its own name, or with a number added if that is taken. Refuses a name that is not a plain
 * file name. */
bool download_begin(struct download *download, const char *name, const char *directory,
                    struct failure *why);

/* The request for the next part. It points into the download. */
struct request download_request(const struct download *download);

/* After DOWNLOAD_SAVED or DOWNLOAD_FAILED, the download is idle again. */
enum download_status download_take(struct download *download, const struct reply *reply,
                                   struct failure *why);

/* Call this when the link is lost, and before the download goes out of use. */
void download_cancel(struct download *download);

#endif
