#include "client/net/seat_token.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/system/home.h"
#include "common/name.h"
#include "common/os/disk.h"
#include "common/util/hash.h"
#include "common/util/text.h"

/* A digest keeps people's text out of file names. */
static uint64_t key_of(const char *server_key, const char *name)
{
    return hash_text(hash_text(HASH_START, server_key), name_fold(name).text);
}

static bool lock_file(struct seat_token *seat, bool create)
{
    const int flags = O_RDWR | O_CLOEXEC | O_NOFOLLOW | (create ? O_CREAT : 0);
    seat->descriptor = open(seat->path, flags, S_IRUSR | S_IWUSR);
    if (seat->descriptor < 0) {
        return false;
    }
    /* The last holder may have removed the file between our open and our lock. */
    struct stat status;
    seat->on_disk = flock(seat->descriptor, LOCK_EX | LOCK_NB) == 0 &&
                    fstat(seat->descriptor, &status) == 0 && status.st_nlink > 0;
    if (!seat->on_disk) {
        close(seat->descriptor);
    }
    return seat->on_disk;
}

static void read_token(struct seat_token *seat)
{
    const ssize_t length = read(seat->descriptor, seat->token, TOKEN_BYTES_MAX);
    const bool sound = length > 0 && text_is_utf8(seat->token, (size_t)length);
    seat->token[sound ? length : 0] = '\0';
}

/* Takes the first free file: with `create`, any; without, one that holds a token. */
static bool claim_file(struct seat_token *seat, const char *directory, uint64_t key, bool create)
{
    for (int number = 0; number < SEAT_TOKEN_FILES_MAX; number++) {
        COPY_TEXT(seat->path, path_of("%s/%016" PRIx64 "-%d", directory, key, number).text);
        if (lock_file(seat, create)) {
            read_token(seat);
            if (create || seat->token[0]) {
                return true;
            }
            seat_token_release(seat);
        }
    }
    return false;
}

void seat_token_claim(struct seat_token *seat, const char *server_key, const char *name)
{
    const uint64_t key = key_of(server_key, name);
    const struct path directory = home_file(HOME_SEATS, NULL);
    *seat = (struct seat_token){0};
    if (directory.text[0] && disk_make_parents(PATH_IN(directory.text, ""), NULL) &&
        !claim_file(seat, directory.text, key, false)) {
        claim_file(seat, directory.text, key, true);
    }
}

void seat_token_store(struct seat_token *seat, const char *token)
{
    if (strcmp(seat->token, token) == 0) {
        return;
    }
    COPY_TEXT(seat->token, token);
    if (seat->on_disk && (ftruncate(seat->descriptor, 0) != 0 ||
                          pwrite(seat->descriptor, seat->token, strlen(seat->token), 0) < 0)) {
        seat_token_release(seat);
    }
}

void seat_token_release(struct seat_token *seat)
{
    if (seat->on_disk) {
        if (!seat->token[0]) {
            unlink(seat->path);
        }
        close(seat->descriptor);
        seat->on_disk = false;
    }
}
