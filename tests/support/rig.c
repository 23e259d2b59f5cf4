#include "tests/support/rig.h"

#include <stdio.h>

#include "tests/support/test.h"

struct settings rig_settings(enum rules rules, enum mode mode)
{
    struct settings settings = settings_default();
    settings.rules = rules;
    settings.mode = mode;
    return settings;
}

struct engine rig_engine(enum rules rules, enum mode mode)
{
    const struct settings settings = rig_settings(rules, mode);
    struct engine engine;
    engine_start(&engine, &(struct setup){RULES_VERSION, settings, .seed = RIG_SEED});
    return engine;
}

static void draw_row(struct board *board, int y, const char *row)
{
    memcpy(board->cells[y], row, FIELD_WIDTH);
    for (int x = 0; x < FIELD_WIDTH; x++) {
        board->grid.columns[x] |= (uint64_t)(row[x] != CELL_EMPTY) << y;
    }
    board->grid.solid += row[0] == CELL_SOLID;
}

static void draw(struct board *board, const char *drawing)
{
    const int height = (int)strlen(drawing) / FIELD_WIDTH;
    ck_assert_uint_eq(strlen(drawing) % FIELD_WIDTH, 0);
    board_clear(board);
    for (int y = height - 1; y >= 0; y--, drawing += FIELD_WIDTH) {
        draw_row(board, y, drawing);
    }
}

void rig_draw(struct engine *engine, const char *drawing)
{
    draw(&engine->board, drawing);
}

void rig_stack(struct engine *engine, const char *row, int count)
{
    board_clear(&engine->board);
    for (int y = 0; y < count; y++) {
        draw_row(&engine->board, y, row);
    }
}

void rig_put(struct engine *engine, const char *shape, int x, int y)
{
    struct piece piece = {.x = (int16_t)x, .y = (int16_t)y};
    ck_assert(shape_parse(shape, &piece.shape));
    ck_assert_msg(grid_fits(&engine->board.grid, piece), "%s does not fit at %d,%d", shape, x, y);
    engine->falling = falling_at(&engine->board.grid, piece);
}

void rig_prepare_clear(struct engine *engine, int lines)
{
    rig_stack(engine, "GGGGGGGGG.", lines);
    draw_row(&engine->board, lines, "G.........");
    rig_put(engine, "I3", 9, 1);
}

struct engine_report rig_play(struct engine *engine, const char *script)
{
    struct engine_report report = {0};
    char name[16];
    for (int used = 0; sscanf(script, "%15s%n", name, &used) == 1; script += used) {
        const int action = names_find(action_names, name);
        report = (struct engine_report){0};
        ck_assert_msg(action >= 0 && engine_act(engine, action, &report), "no effect:%s", script);
    }
    return report;
}

bool rig_try(struct engine *engine, enum action action)
{
    return engine_act(engine, action, &(struct engine_report){0});
}

void rig_wait(struct engine *engine, int ticks)
{
    for (int i = 0; i < ticks && engine->state == ENGINE_PLAYING; i++) {
        engine_step(engine, &(struct engine_report){0});
    }
}

void assert_board(const struct engine *engine, const char *drawing)
{
    const struct board *board = &engine->board;
    struct board wanted;
    draw(&wanted, drawing);
    for (int y = 0; y < FIELD_HEIGHT; y++) {
        ck_assert_msg(memcmp(board->cells[y], wanted.cells[y], FIELD_WIDTH) == 0,
                      "row %d is %.10s, not %.10s", y, board->cells[y], wanted.cells[y]);
    }
    ck_assert_mem_eq(board->grid.columns, wanted.grid.columns, sizeof wanted.grid.columns);
    ck_assert_int_eq(board->grid.solid, wanted.grid.solid);
}

void assert_piece(const struct engine *engine, const char *shape, int x, int y)
{
    const struct piece piece = engine->falling.piece;
    ck_assert_msg(strcmp(shape_name(piece.shape), shape) == 0 && piece.x == x && piece.y == y,
                  "the piece is %s at %d,%d, not %s at %d,%d", shape_name(piece.shape), piece.x,
                  piece.y, shape, x, y);
}

struct match *rig_match(struct settings settings, uint64_t seed, int count,
                        const struct seat *seats)
{
    struct seat named[ROOM_PLAYERS_MAX] = {0};
    for (int i = 0; i < count; i++) {
        if (seats) {
            named[i] = seats[i];
        }
        named[i].id = RIG_FIRST_ID + i;
        snprintf(named[i].name, sizeof named[i].name, "seat %d", i);
    }
    return match_create(&(struct setup){RULES_VERSION, settings, seed, named, count});
}

struct match *rig_versus(int count)
{
    return rig_match(rig_settings(RULES_MODERN, MODE_VERSUS), RIG_SEED, count, NULL);
}

struct engine *rig_seat(struct match *match, int seat)
{
    return (struct engine *)match_engine(match, seat);
}

struct view rig_view(const struct match *match, int seat)
{
    struct view view;
    match_view(match, seat, &view);
    return view;
}

bool rig_command(struct match *match, int seat, enum command_type type)
{
    return match_apply(match, (struct command){.type = type, .seat = seat});
}

bool rig_act(struct match *match, int seat, enum action action)
{
    return match_apply(match,
                       (struct command){.type = COMMAND_ACTION, .seat = seat, .action = action});
}

void rig_steps(struct match *match, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        match_step(match);
    }
}

void rig_clear_lines(struct match *match, int seat, int lines)
{
    rig_prepare_clear(rig_seat(match, seat), lines);
    rig_seat(match, seat)->streak = (struct streak){0};
    ck_assert(rig_act(match, seat, ACTION_DROP));
}

void rig_top_out(struct match *match, int seat)
{
    for (int drops = 0; match_in_play(match, seat); drops++) {
        ck_assert(drops < FIELD_WIDTH * FIELD_HEIGHT && rig_act(match, seat, ACTION_DROP));
    }
}
