#include "client/net/ticket.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/name.h"
#include "common/os/disk.h"
#include "common/util/hash.h"
#include "common/util/text.h"

/* A digest keeps people's text out of file names. */
static uint64_t key_of(const struct address *server, const char *name)
{
    char host[FOLDED_NAME_SIZE];
    char player[FOLDED_NAME_SIZE];
    name_fold(strcmp(server->host, "127.0.0.1") == 0 ? "localhost" : server->host, host);
    name_fold(name, player);
    return hash_text(hash_number(hash_text(HASH_START, host), (uint64_t)server->port), player);
}

static bool lock_file(struct ticket *ticket, bool create)
{
    const int flags = O_RDWR | O_CLOEXEC | O_NOFOLLOW | (create ? O_CREAT : 0);
    ticket->descriptor = open(ticket->path, flags, S_IRUSR | S_IWUSR);
    if (ticket->descriptor < 0) {
        return false;
    }
    /* The last holder may have removed the file between our open and our lock. */
    struct stat status;
    ticket->on_disk = flock(ticket->descriptor, LOCK_EX | LOCK_NB) == 0 &&
                      fstat(ticket->descriptor, &status) == 0 && status.st_nlink > 0;
    if (!ticket->on_disk) {
        close(ticket->descriptor);
    }
    return ticket->on_disk;
}

static void read_token(struct ticket *ticket)
{
    const ssize_t length = read(ticket->descriptor, ticket->token, TOKEN_BYTES_MAX);
    const bool sound = length > 0 && text_is_utf8(ticket->token, (size_t)length);
    ticket->token[sound ? length : 0] = '\0';
}

/* Takes the first free file: with `create`, any; without, one that holds a token. */
static bool claim_file(struct ticket *ticket, const char *directory, uint64_t key, bool create)
{
    for (int number = 0; number < TICKETS_MAX; number++) {
        char name[32];
        struct failure ignored;
        snprintf(name, sizeof name, "%016" PRIx64 "-%d", key, number);
        if (path_join(ticket->path, directory, name, &ignored) && lock_file(ticket, create)) {
            read_token(ticket);
            if (create || ticket->token[0]) {
                return true;
            }
            ticket_release(ticket);
        }
    }
    return false;
}

void ticket_claim(struct ticket *ticket, const struct address *server, const char *name)
{
    const uint64_t key = key_of(server, name);
    char directory[PATH_SIZE];
    struct failure ignored;
    *ticket = (struct ticket){0};
    if (path_home(PATH_STATE, directory, &ignored) &&
        path_join(directory, directory, "seats/", &ignored) &&
        disk_make_parents(directory, &ignored) && !claim_file(ticket, directory, key, false)) {
        claim_file(ticket, directory, key, true);
    }
}

void ticket_store(struct ticket *ticket, const char *token)
{
    if (strcmp(ticket->token, token) == 0) {
        return;
    }
    snprintf(ticket->token, sizeof ticket->token, "%s", token);
    if (ticket->on_disk &&
        (ftruncate(ticket->descriptor, 0) != 0 ||
         pwrite(ticket->descriptor, ticket->token, strlen(ticket->token), 0) < 0)) {
        ticket_release(ticket);
    }
}

void ticket_release(struct ticket *ticket)
{
    if (ticket->on_disk) {
        if (!ticket->token[0]) {
            unlink(ticket->path);
        }
        close(ticket->descriptor);
        ticket->on_disk = false;
    }
}
