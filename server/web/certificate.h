/* The certificate that browsers get. Its files are looked at now and then, off the loop, and a
 * renewed one is used from the next handshake on. */
#ifndef SERVER_WEB_CERTIFICATE_H
#define SERVER_WEB_CERTIFICATE_H

#include "server/net/server_key.h"
#include "server/support/log.h"

struct certificate {
    /* Set before certificate_open(). */
    const char *chain_path, *key_path;
    struct server_key *server_key; /* whose `for_browsers` it sets and frees */
    const char *name;              /* that browsers will ask for, or NULL */
    void (*troubled)(struct certificate *certificate, const char *trouble);
    struct log *log;
    uv_loop_t *loop;

    int64_t next_look_at;
    bool is_looking, was_unfit;
    uv_work_t request;
    /* Only the look that is under way touches these. */
    uint64_t stamp; /* of the files, when they were last read */
    bool has_changed;
    SSL_CTX *renewed; /* or NULL, for the cause in `why` */
    struct failure why;
};

/* Fails if the files cannot be used. It blocks. That browsers will refuse it is only reported, by
 * the sweeps.
 */
bool certificate_open(struct certificate *certificate, struct failure *why);

/* These do nothing to one that is zeroed. The second is for when the loop has ended. */
void certificate_sweep(struct certificate *certificate, int64_t now);
void certificate_close(struct certificate *certificate);

#endif
