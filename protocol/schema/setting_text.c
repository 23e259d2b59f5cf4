#include "protocol/schema/setting_text.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/language.h"
#include "common/lessons.h"
#include "protocol/fumen/fumen_start.h"

static bool read_seed(const char *text, struct settings_patch *patch, struct failure *why)
{
    uint64_t seed = 0;
    if (!decimal_parse(text, &seed)) {
        return FAIL(why, "must be a string of decimal digits, below 2^64");
    }
    snprintf(patch->values.seed, sizeof patch->values.seed, "%" PRIu64, seed);
    return true;
}

static void write_seed(const struct settings *settings, struct buffer *out)
{
    buffer_append_text(out, settings->seed);
}

static bool read_board(const char *text, struct settings_patch *patch, struct failure *why)
{
    return fumen_start_read(text, &patch->values.board, &patch->values.queue, why);
}

static void write_board(const struct settings *settings, struct buffer *out)
{
    if (settings->board.text[0]) {
        buffer_append_text(out, settings->board.text);
    } else if (!settings_has_default(settings, SETTING_BOARD)) {
        fumen_start_write(&settings->board, &(struct start_queue){0}, out);
    }
}

static bool read_queue(const char *text, struct settings_patch *patch, struct failure *why)
{
    return start_queue_parse(text, &patch->values.queue, why);
}

static void write_queue(const struct settings *settings, struct buffer *out)
{
    buffer_append_text(out, start_queue_format(&settings->queue).text);
}

static const struct {
    bool (*read)(const char *text, struct settings_patch *patch, struct failure *why);
    void (*write)(const struct settings *settings, struct buffer *out);
    uint32_t also_gives; /* as `given` in a patch */
} formats[] = {
    [SETTING_TYPE_SEED] = {read_seed, write_seed, 0},
    [SETTING_TYPE_FUMEN] = {read_board, write_board, 1U << SETTING_QUEUE | 1U << SETTING_PAGE},
    [SETTING_TYPE_PIECES] = {read_queue, write_queue, 0},
};

bool setting_text_read(enum setting_id id, const char *text, struct settings_patch *patch,
                       struct failure *why)
{
    const enum setting_type type = setting_table[id].type;
    struct settings_patch read = {.given = 1U << id | formats[type].also_gives};
    if (text && !formats[type].read(text, &read, why)) {
        return false;
    }
    settings_copy(&patch->values, &read);
    patch->given |= read.given;
    return true;
}

void setting_text_write(enum setting_id id, const struct settings *settings, struct buffer *out)
{
    formats[setting_table[id].type].write(settings, out);
}

static struct phrase describe_board(const struct start_board *board)
{
    if (lesson_offer_find(board->text)) {
        return PHRASE(verbatim, board->text);
    }
    const int pages = fumen_start_count_pages(board);
    if (pages > 1) {
        return PHRASE(pages, NUMBER(pages));
    }
    int rows = 0;
    for (int i = 0; i < START_ROWS * FIELD_WIDTH; i++) {
        if (start_board_cell(board, i % FIELD_WIDTH, i / FIELD_WIDTH) != CELL_EMPTY) {
            rows = i / FIELD_WIDTH + 1;
        }
    }
    return rows > 0 ? PHRASE(rows, NUMBER(rows)) : PHRASE(verbatim, ENGLISH(N_("empty")));
}

struct phrase setting_text_describe(enum setting_id id, const struct settings *settings)
{
    const struct setting *row = &setting_table[id];
    if (row->type == SETTING_TYPE_FUMEN) {
        return describe_board(&settings->board);
    }
    if (setting_is_text(row)) {
        struct buffer text = {0};
        setting_text_write(id, settings, &text);
        const struct phrase value =
            PHRASE(verbatim, text.length > 0 ? text.bytes : ENGLISH(row->zero));
        buffer_free(&text);
        return value;
    }
    const int32_t value = settings_get(settings, id);
    if (row->type == SETTING_TYPE_FLAG) {
        return value ? PHRASE(on) : PHRASE(off);
    }
    if (row->choices) {
        return PHRASE(verbatim, ENGLISH(row->choices[value]));
    }
    return PHRASE(verbatim,
                  value == 0 && row->zero ? ENGLISH(row->zero) : figure_count(value).text);
}

struct words setting_text_house_rules(const struct settings *settings)
{
    struct words list = {""};
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (settings_has_house_rule(settings, id)) {
            language_list(&list, FORMAT("%s %s", tr(setting_table[id].label),
                                        phrase_words(setting_text_describe(id, settings)).text));
        }
    }
    return list;
}

static enum sentence aim_of(const struct settings *settings)
{
    const struct mode_traits *mode = &mode_table[settings->mode];
    if (mode->party) {
        return mode->has_boss ? SAY_aim_boss : SAY_aim_party;
    }
    if (mode->battle || mode->practice) {
        return mode->battle ? SAY_aim_versus : SAY_aim_practice;
    }
    if (settings_goal_lines(settings) > 0) {
        return mode->digs ? SAY_aim_dig : SAY_aim_lines;
    }
    return mode->goal_ticks > 0 ? SAY_aim_timed : SAY_aim_endless;
}

struct phrase setting_text_aim(const struct settings *settings)
{
    const struct words length = figure_clock(settings_goal_ticks(settings));
    return phrase_make(aim_of(settings),
                       (const char *[]){length.text, NUMBER(settings_goal_lines(settings)), NULL});
}
