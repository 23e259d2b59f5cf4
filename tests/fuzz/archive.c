/* The conversations of support/stage.h with a server that keeps standings, replays and a journal,
 * and is restarted. Every replay that it records must verify.
 *
 *     R0      restart it, which must leave the tournament as it was
 *     X0N     kill it after N more changes to the disk
 *     J0TEXT  stop it if it runs, and add a line to the tournament's journal */
#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "common/os/disk.h"
#include "common/util/hash.h"
#include "server/replays/replay_runner.h"
#include "tests/fuzz/support/faulty_disk.h"
#include "tests/fuzz/support/forms.h"
#include "tests/fuzz/support/stage.h"
#include "tests/fuzz/support/stand_ins.h"

#define DATA "linefall/"

enum {
    STARTS_MAX = 3
};

static const struct cue_form cues[] = {
    {'R', 3}, {'X', 1, .max = 30}, {'J', 8, .forms = forms_of_steps}, {'f', 1, .max = 30}, {'m', 1},
    {0}};

static uint64_t digest_of(const struct contest *contest)
{
    uint64_t digest = hash_number(HASH_START, contest_state(contest));
    for (int32_t i = 0; i < contest->entrant_count; i++) {
        digest = hash_text(digest, contest->entrants[i].person->name);
    }
    for (int32_t id = 1; contest->bracket && id <= tournament_match_count(contest->bracket); id++) {
        const struct pairing *match = tournament_find_pairing(contest->bracket, id);
        digest = DIGEST(digest, match->players[0], match->players[1], match->wins[0],
                        match->wins[1], match->winner);
    }
    return digest;
}

static void start(struct stage *stage, uv_loop_t *loop, const char *letters)
{
    stage_open(stage, loop, &wire_in_memory, letters);
    stage_open_archive(stage);
}

static void restart(struct stage *stage, const char *letters)
{
    const struct server *server = &stage->server;
    stage->work = 0;
    stage->threads_held = false;
    faulty_disk_mend();
    stage_settle(stage);
    const bool all_taken = list_is_empty(&server->runner.pending);
    const uint64_t before = digest_of(&server->runner.contest);
    const int32_t bans = server->organiser.ban_count;
    stage_close(stage);
    start(stage, server->loop, letters);
    FUZZ_REQUIRE(!all_taken || digest_of(&server->runner.contest) == before,
                 "a restart changed the tournament");
    FUZZ_REQUIRE(server->organiser.ban_count == bans, "a restart changed the bans");
}

static void add_to_journal(struct stage *stage, const struct cue *cue)
{
    if (stage->is_open) {
        stage_close(stage);
    }
    FILE *file =
        disk_make_parents(DATA, &(struct failure){0}) ? fopen(DATA "tournament.jsonl", "ab") : NULL;
    FUZZ_REQUIRE(file, "cannot open the journal");
    fwrite(cue->text, 1, cue->length, file);
    fputc('\n', file);
    fclose(file);
}

static void check_replays(void)
{
    glob_t found = {0};
    glob(DATA "replays/*.jsonl", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct replay replay;
        struct failure why;
        FUZZ_REQUIRE(replay_runner_load(found.gl_pathv[i], &replay, &why), "%s", why.text);
        replay_free(&replay);
    }
    globfree(&found);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct stage stage;
    mutator_learn(stage_cues);
    mutator_learn(cues);
    uv_loop_t *loop = stand_ins_begin();
    struct framing lines = fuzz_lines(data, size);
    const char *letters = fuzz_take_options(&lines);
    fuzz_enter_scratch();
    int starts = 0;
    for (struct cue cue; starts < STARTS_MAX && fuzz_next_cue(&lines, &cue);) {
        if (cue.verb == 'J') {
            add_to_journal(&stage, &cue);
            continue;
        }
        if (!stage.is_open) {
            start(&stage, loop, letters);
            starts++;
        }
        if (cue.verb == 'R') {
            restart(&stage, letters);
            starts++;
        } else if (cue.verb == 'X') {
            stage_kill(&stage, fuzz_cue_number(&cue, INT32_MAX));
        } else if (!stage_is_spent(&stage)) {
            stage_follow(&stage, &cue);
        }
    }
    if (stage.is_open) {
        stage_close(&stage);
    }
    check_replays();
    fuzz_leave_scratch();
    stand_ins_end();
    framing_free(&lines);
    return 0;
}
