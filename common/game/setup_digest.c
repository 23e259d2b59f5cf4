#include "common/game/setup_digest.h"

#include "common/game/rng.h"
#include "common/util/hash.h"

static uint64_t digest_start(const struct settings *settings, uint64_t digest)
{
    for (int i = 0; i < START_ROWS * FIELD_WIDTH; i++) {
        digest =
            DIGEST(digest, start_board_cell(&settings->board, i % FIELD_WIDTH, i / FIELD_WIDTH));
    }
    return DIGEST(hash_text(digest, settings->queue.pieces), settings->queue.hold, settings->level);
}

uint64_t setup_digest(const struct setup *setup, uint64_t digest)
{
    const struct settings *settings = &setup->settings;
    digest = DIGEST(digest_add(digest, setup->seed), settings->rules, settings->mode,
                    settings->sudden_death, settings->gravity, setup->seat_count);
    if (!mode_goal_is_usual(settings->mode, settings->goal)) { /* older rounds had no goal */
        digest = DIGEST(digest, settings->goal);
    }
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (settings_has_house_rule(settings, id)) {
            digest = DIGEST(digest, id - SETTING_PREVIEWS, settings_get(settings, id));
        }
    }
    if (mode_table[settings->mode].practice) {
        digest = digest_start(settings, digest);
    }
    if (settings_give_help(settings)) {
        digest = DIGEST(digest, settings->seconds, settings->difficulty, settings->surprises);
        for (int i = 0; i < setup->seat_count; i++) {
            digest = DIGEST(digest, setup->seats[i].form);
        }
    }
    for (int i = 0; i < setup->seat_count; i++) {
        digest = DIGEST(digest, setup->seats[i].id, setup->seats[i].team, setup->seats[i].handicap);
    }
    return digest;
}
