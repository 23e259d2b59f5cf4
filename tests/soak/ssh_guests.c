/* Guests who come in by the real ssh, press keys in the main room, and quit or lose their link. No
 * visit may end before that. A partner on TCP plays with them, and must keep seeing them place
 * pieces. */
#include <fcntl.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/game/rng.h"
#include "common/os/flags.h"
#include "tests/soak/caller.h"
#include "tests/soak/part.h"

#define GUEST_NAME "guest"

enum {
    GUESTS = 2,
    VISIT_BEATS_MIN = 10 * BEATS_PER_SECOND,
};

struct guest {
    pid_t pid; /* of its ssh, or 0 between visits */
    int terminal;
    bool drawn;     /* the game is on its screen */
    int beats_left; /* of its visit; below 0 once it has pressed Ctrl-C */
};

struct party {
    struct caller partner;
    struct rng rng;
    struct guest guests[GUESTS];
};

/* It reads none of the user's own files, and offers none of their keys. */
static _Noreturn void become_ssh(int port)
{
    char number[16];
    snprintf(number, sizeof number, "%d", port);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setenv("TERM", "xterm-256color", true);
    execlp("ssh", "ssh", "-F/dev/null", "-oUserKnownHostsFile=/dev/null",
           "-oGlobalKnownHostsFile=/dev/null", "-oStrictHostKeyChecking=no", "-oIdentityFile=none",
           "-oIdentityAgent=none", "-oLogLevel=ERROR", "-p", number, GUEST_NAME "@127.0.0.1",
           (char *)NULL);
    _exit(EXIT_FAILED);
}

static void arrive(struct party *party, struct guest *guest)
{
    struct subject *subject = party->partner.subject;
    *guest =
        (struct guest){.beats_left = VISIT_BEATS_MIN + rng_below(&party->rng, VISIT_BEATS_MIN)};
    guest->pid =
        forkpty(&guest->terminal, NULL, NULL, &(struct winsize){.ws_row = 24, .ws_col = 80});
    SOAK_REQUIRE(subject, guest->pid >= 0, "cannot make a terminal");
    if (guest->pid == 0) {
        become_ssh(subject->ssh_port);
    }
    fcntl(guest->terminal, F_SETFL, O_NONBLOCK);
    fcntl(guest->terminal, F_SETFD, FD_CLOEXEC);
}

static void forget(struct guest *guest)
{
    close(guest->terminal);
    guest->pid = 0;
}

static void lose_link(struct guest *guest)
{
    if (guest->pid) {
        kill(guest->pid, SIGKILL);
        waitpid(guest->pid, NULL, 0);
        forget(guest);
    }
}

static void press(struct party *party, const struct guest *guest, const char *key)
{
    SOAK_REQUIRE(party->partner.subject, write(guest->terminal, key, strlen(key)) > 0,
                 "an ssh takes no keys");
}

static void visit(struct party *party, struct guest *guest)
{
    static const char *const keys[] = {" ", " ", " ", " ", "\x1b[D", "\x1b[C", "x", "c", "\r"};
    struct subject *subject = party->partner.subject;
    char screen[4096];
    int status = 0;
    while (read(guest->terminal, screen, sizeof screen) > 0) {
        guest->drawn = true;
    }
    if (waitpid(guest->pid, &status, WNOHANG) == guest->pid) {
        SOAK_REQUIRE(subject, guest->beats_left < 0 && status == 0,
                     "an ssh has ended %s, with status %d",
                     guest->beats_left < 0 ? "badly" : "early", status);
        forget(guest);
        return;
    }
    if (!guest->drawn) {
        return;
    }
    SOAK_REQUIRE(subject, --guest->beats_left > -PATIENCE_BEATS, "Ctrl-C does not end a visit");
    if (guest->beats_left >= 0) {
        press(party, guest,
              rng_below(&party->rng, 100) ? keys[rng_below(&party->rng, COUNT_OF(keys))] : "w");
    } else if (guest->beats_left == -1 && rng_below(&party->rng, 2)) {
        lose_link(guest);
    } else if (guest->beats_left == -1) {
        press(party, guest, "\x03");
    }
}

static void hear(struct caller *caller, struct reply *reply)
{
    if (reply->type != REPLY_RESULT) {
        return;
    }
    for (int i = 0; i < reply->result.ranking_count; i++) {
        const struct placing *placing = &reply->result.ranking[i];
        if (strncmp(placing->name, GUEST_NAME, strlen(GUEST_NAME)) == 0 && placing->pieces > 0) {
            caller->subject->happenings->counts[SAW_SSH_ROUND]++;
            caller_await(caller, "a guest to play by ssh");
        }
    }
    caller_send(caller, (struct request){REQUEST_READY, .ready.ready = true});
}

static void *start(struct subject *subject, uint64_t seed)
{
    struct party *party = must_alloc(1, sizeof *party);
    party->rng.state = seed;
    party->partner = (struct caller){.subject = subject, .hear = hear};
    caller_dial(&party->partner, "partner", false);
    caller_send(&party->partner, (struct request){REQUEST_JOIN, .join = {"main", ROLE_PLAYER}});
    caller_send(&party->partner, (struct request){REQUEST_READY, .ready.ready = true});
    return party;
}

static void beat(void *state)
{
    struct party *party = state;
    caller_require_served(&party->partner);
    if (party->partner.stay.open_round) {
        caller_send(&party->partner, (struct request){REQUEST_INPUT, .input = {1, ACTION_DROP}});
    }
    for (struct guest *guest = party->guests; guest < party->guests + GUESTS; guest++) {
        if (guest->pid) {
            visit(party, guest);
        } else {
            arrive(party, guest);
        }
    }
}

static void stop(void *state)
{
    struct party *party = state;
    caller_cut(&party->partner);
    for (int i = 0; i < GUESTS; i++) {
        lose_link(&party->guests[i]);
    }
    free(party);
}

const struct part ssh_guests_part = {start, beat, stop};
