/* A terminal's bytes, through the decoder to the bindings, key repeat and the line editor. The byte
 * 0xFF and the next one are a pause of that many times 20 ms. The same inputs must come out whether
 * the bytes between pauses come together or one by one. */
#include <string.h>

#include "client/config/config.h"
#include "client/input/decoder.h"
#include "client/input/holds.h"
#include "client/ui/editor.h"
#include "common/util/hash.h"
#include "tests/fuzz/support/fuzz.h"

enum {
    PAUSE = 0xFF,
    PAUSE_UNIT_MS = 20
};

struct typist {
    struct decoder decoder;
    struct holds holds;
    struct bindings bindings;
    struct handling handling;
    struct editor editor;
    int64_t now;
    uint64_t digest; /* of every input and action */
};

static void on_action(void *context, enum action action, bool repeat)
{
    struct typist *typist = context;
    FUZZ_REQUIRE((unsigned)action < ACTION_COUNT, "there is no action %d", action);
    typist->digest = hash_number(hash_number(typist->digest, action), repeat);
}

static void on_key(void *context, const struct input *input)
{
    struct typist *typist = context;
    const struct stroke *stroke = &input->stroke;
    fuzz_require_safe(stroke->text);
    if (stroke->code != KEYCODE_NONE) {
        fuzz_require_safe(keycode_name(stroke->code).text);
    }
    typist->digest = hash_text(hash_number(typist->digest, (uint64_t)stroke->code), stroke->text);
    handling_stroke(&typist->handling, stroke, bindings_lookup(&typist->bindings, stroke),
                    typist->now);
    if (stroke->phase != STROKE_RELEASE) {
        editor_key(&typist->editor, stroke);
    }
}

static void on_input(void *context, const struct input *input)
{
    struct typist *typist = context;
    typist->digest = hash_number(typist->digest, input->type);
    if (input->type == INPUT_KEY) {
        holds_stroke(&typist->holds, &input->stroke, typist->now);
    } else if (input->type == INPUT_PASTE) {
        fuzz_require_safe(input->paste);
        typist->digest = hash_text(typist->digest, input->paste);
        editor_insert(&typist->editor, input->paste);
    } else if (input->type == INPUT_FOCUS_OUT || input->type == INPUT_KEYBOARD_REPLY) {
        handling_release_all(&typist->handling);
        holds_release_all(&typist->holds);
        typist->holds.promised |= input->releases;
    }
}

static void let_time_pass(struct typist *typist, int milliseconds)
{
    typist->now += milliseconds;
    decoder_expire(&typist->decoder, typist->now);
    holds_expire(&typist->holds, typist->now);
    handling_advance(&typist->handling, typist->now);
    const int64_t due = handling_deadline(&typist->handling);
    FUZZ_REQUIRE(due < 0 || due > typist->now, "a held key's timer would spin");
}

static uint64_t type_all(const uint8_t *data, size_t size, size_t read_max)
{
    struct typist typist = {
        .decoder = {.callback = on_input, .context = &typist},
        .holds = {.callback = on_key, .context = &typist},
        .bindings = bindings_preset(size % PRESET_COUNT),
        .handling = {on_action, &typist,
                     size % 2 ? config_default().rates : (struct handling_rates){10, 0, 0}},
        .now = 1,
    };
    for (size_t at = 0; at < size;) {
        const uint8_t *pause = memchr(data + at, PAUSE, size - at - 1);
        const size_t run = pause ? (size_t)(pause - data) - at : size - at;
        const size_t length = run < read_max ? run : read_max;
        if (length == 0) {
            let_time_pass(&typist, data[at + 1] * PAUSE_UNIT_MS);
        } else {
            decoder_feed(&typist.decoder, (const char *)data + at, length, typist.now);
        }
        at += length ? length : 2;
    }
    let_time_pass(&typist, DECODER_PASTE_MS);
    FUZZ_REQUIRE(decoder_deadline(&typist.decoder) < 0, "the decoder never settles");
    fuzz_require_safe(typist.editor.text);
    return typist.digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FUZZ_REQUIRE(type_all(data, size, size) == type_all(data, size, 1),
                 "the keys depend on how the reads were cut");
    return 0;
}
