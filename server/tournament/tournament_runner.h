/* Runs the tournament. Every change to it is a step, which goes to the journal first and is taken
 * only once it is on disk. So whatever anybody has been told survives the server, and after a
 * restart the journal's steps give the same tournament again.
 *
 * The runner also makes the steps that nobody asks for: those of referee.h, and an arena's pairs
 * and its end. */
#ifndef SERVER_TOURNAMENT_TOURNAMENT_RUNNER_H
#define SERVER_TOURNAMENT_TOURNAMENT_RUNNER_H

#include "server/archive/journal.h"
#include "server/tournament/tournament_update.h"

struct tournament_runner {
    struct contest contest;
    struct match_rooms matches;
    struct tournament_update update;
    struct journal journal;
    struct list pending;           /* steps that have not been taken, oldest first */
    struct list taken;             /* and those that wait for the rooms to follow, to be answered */
    bool behind;                   /* the rooms have yet to follow the contest */
    const struct person *champion; /* as the database has it, or NULL */
    struct turn turn;
    int64_t swept_at;
    int64_t clock_saved_ms; /* the contest's time in the last step that was made */
};

void tournament_runner_init(struct tournament_runner *runner, struct people *people,
                            struct rooms *rooms);

/* Keeps the journal from now on, and takes up the tournament that it holds. It blocks. */
void tournament_runner_open_journal(struct tournament_runner *runner, struct archive *archive);

/* Sends a step on its way, or refuses it at once. If there is an `asker`, whose line is being
 * handled, it gets `tournament` or an error later. `entrant` is for an entry, a release or a claim,
 * and NULL otherwise. */
void tournament_runner_propose(struct tournament_runner *runner, const struct step *step,
                               struct person *entrant, struct peer *asker);

/* The same for a step that nobody waits for, and that means nothing unless the person has entered.
 */
void tournament_runner_propose_about(struct tournament_runner *runner, const struct step *step,
                                     struct person *person);

/* Call when all starts have been held or released, so that this outlasts a restart. */
void tournament_runner_note_hold(struct tournament_runner *runner);

/* For room_hooks.save_result. */
void tournament_runner_hear_result(struct tournament_runner *runner, struct room *room,
                                   const struct result *result);

/* Puts someone who is about to be welcomed back into their match, if they have one. */
void tournament_runner_reseat(struct tournament_runner *runner, struct person *person);

/* Asks for a turn if it has work, such as steps that have reached the disk. */
void tournament_runner_queue(struct tournament_runner *runner);

/* Acts on deadlines. */
void tournament_runner_sweep(struct tournament_runner *runner);

/* For when every peer has gone. Frees it all, with its rooms, and leaves the tournament in the
 * journal for the next run. */
void tournament_runner_close(struct tournament_runner *runner);

#endif
