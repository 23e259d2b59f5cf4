/* linefall-ssh: the SSH gateway. Only linefall-server starts it, as server/support/gateway.h says.
 */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/os/flags.h"
#include "common/os/program.h"
#include "server/ssh/acceptor.h"
#include "server/ssh/keys.h"
#include "server/ssh/report.h"
#include "server/support/limits.h"

enum {
    INHERITED_DESCRIPTORS_MAX = 64 * 1024
};

struct gateway_options {
    const char *key_file, *return_path;
    struct visit_terms terms;
};

#define AT(member) .offset = offsetof(struct gateway_options, member)

static const struct flag flags[] = {
    {"--key", "FILE", "the host key", AT(key_file), .type = FLAG_TEXT},
    {"--return-path", "FILE", "a later server's socket", AT(return_path), .type = FLAG_TEXT},
    {"--game-port", "N", "the server's own", AT(terms.game_port), FLAG_NUMBER, 1, UINT16_MAX},
    {"--guests", "N", "most at once", AT(terms.guests_max), FLAG_NUMBER, 1, SSH_GUESTS_MAX},
    {"--timeout", "SECONDS", "for a guest", AT(terms.timeout_seconds), FLAG_NUMBER, 1,
     SSH_TIMEOUT_SECONDS_MAX},
    {0},
};

/* No guest may inherit the server's descriptors, nor any that the server itself inherited. */
static void tidy_descriptors(void)
{
    for (int stray = GATEWAY_DESCRIPTORS; stray < INHERITED_DESCRIPTORS_MAX; stray++) {
        close(stray);
    }
    fcntl(GATEWAY_REPORTS, F_SETFD, FD_CLOEXEC);
    fcntl(GATEWAY_LISTENER, F_SETFL, O_NONBLOCK);
    fcntl(GATEWAY_SECOND_LISTENER, F_SETFL, O_NONBLOCK);
}

static bool serve_guests(struct gateway_options *options, struct failure *why)
{
    static const bool read_system_config = false;
    struct visit_terms *terms = &options->terms;
    char fingerprint[FINGERPRINT_BYTES_MAX + 1];
    ssh_key key = NULL;
    COPY_TEXT(terms->client, program_find("linefall").text);
    if (!strchr(terms->client, '/')) {
        return FAIL(why, "cannot find linefall beside " GATEWAY_PROGRAM);
    }
    struct failure not_kept;
    const bool kept = keys_keep_host(options->key_file, &not_kept);
    if (kept ? !keys_load_host(options->key_file, &key, why) : !keys_make_temporary(&key, why)) {
        return false;
    }
    keys_fingerprint(key, fingerprint);
    terms->bind = ssh_bind_new();
    ssh_bind_options_set(terms->bind, SSH_BIND_OPTIONS_PROCESS_CONFIG, &read_system_config);
    const bool usable =
        ssh_bind_options_set(terms->bind, SSH_BIND_OPTIONS_IMPORT_KEY, key) == SSH_OK;
    if (usable) {
        report_ready(fingerprint);
        if (!kept) {
            report_problem("the host key will not be kept, so ssh will warn guests who "
                           "return to a later server: %s",
                           not_kept.text);
        }
        acceptor_run(terms);
    } else {
        failure_set(why, "cannot use the host key %s: %s", options->key_file,
                    ssh_get_error(terms->bind));
        ssh_key_free(key);
    }
    ssh_bind_free(terms->bind);
    return usable;
}

int main(int argc, char **argv)
{
    struct gateway_options options = {.return_path = ""};
    struct flag_words operands = {0};
    struct failure why;
    if (!flags_parse(flags, argc, argv, &options, &operands, &why) || !options.key_file) {
        fputs(GATEWAY_PROGRAM ": this program is started by linefall-server --ssh-port N\n",
              stderr);
        return EXIT_USAGE;
    }
    signal(SIGPIPE, SIG_IGN);
    tidy_descriptors();
    report_set_return_path(options.return_path);
    if (!serve_guests(&options, &why)) {
        report_problem("%s", why.text);
        return EXIT_FAILED;
    }
    return EXIT_OK;
}
