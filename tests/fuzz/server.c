/* Whole conversations between a lobby and its guests, in memory. support/stage.h has the cues. */
#include "tests/fuzz/support/stage.h"
#include "tests/fuzz/support/stand_ins.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct stage stage;
    mutator_learn(stage_cues);
    struct framing lines = fuzz_lines(data, size);
    stage_open(&stage, stand_ins_begin(), &wire_in_memory, fuzz_take_options(&lines));
    for (struct cue cue; !stage_is_spent(&stage) && fuzz_next_cue(&lines, &cue);) {
        stage_follow(&stage, &cue);
    }
    stage_check(&stage, true);
    stage_close(&stage);
    stand_ins_end();
    framing_free(&lines);
    return 0;
}
