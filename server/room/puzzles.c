#include "server/room/puzzles.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/fumen/fumen_start.h"
#include "server/records/coach_db.h"
#include "server/room/flow.h"
#include "server/room/round.h"

enum {
    PUZZLES_MAX = 2 * (MISTAKES_MAX + PUZZLES_RETURNING), /* each may come back once */
    STREAK_MAX = 1000,
};

struct puzzle {
    struct settings settings;
    struct streak streak;
    int32_t pending;
    int32_t standard;
};

enum origin {
    FROM_ROUND,
    FROM_STORE,
    FROM_MISS, /* earlier in this set */
};

struct puzzles {
    struct room *room;
    struct entry {
        char *line; /* the puzzle, as it is stored */
        enum origin origin;
    } all[PUZZLES_MAX];
    int count, at;

    /* Of the one on the board. */
    enum standard standard;
    struct lock_watcher watcher;
    struct search_job *job;
    bool is_missed, is_solved;
    struct phrase reason; /* for the last miss */
};

struct attempt {
    struct decision decision;
    enum standard standard;
    struct judgement judgement;
};

// clang-format off
#define OWNER struct puzzle
static const struct message_table forms[] = {
    {"puzzle", FIELDS(
        {FIELD(settings, settings)},
        {FIELD_NAMED("combo", streak.clears, int), .max = STREAK_MAX},
        {FIELD_NAMED("chain", streak.hard, int), .max = STREAK_MAX},
        {FIELD(pending, int), .max = GARBAGE_PENDING_MAX},
        {FIELD(standard, int), .max = STANDARD_COUNT - 1})},
    {0}};
// clang-format on

static bool read_puzzle(const char *line, struct puzzle *puzzle)
{
    struct message_memory memory = {0};
    *puzzle = (struct puzzle){0};
    const bool is_read =
        schema_decode(forms, line, strlen(line), &(int){0}, puzzle, &memory, NULL) == DECODED;
    message_memory_free(&memory);
    return is_read && mode_table[puzzle->settings.mode].practice &&
           engine_can_start(&puzzle->settings);
}

/* Takes one line, unless it cannot be played or is in the set already. Returns what follows it. */
static const char *add_line(struct puzzles *puzzles, const char *lines, enum origin origin)
{
    const size_t length = strcspn(lines, "\n");
    char *line = memcpy(must_alloc(length + 1, 1), lines, length);
    struct puzzle puzzle;
    bool is_wanted = puzzles->count < PUZZLES_MAX && read_puzzle(line, &puzzle);
    for (int i = 0; i < puzzles->count && origin != FROM_MISS; i++) {
        is_wanted &= strcmp(puzzles->all[i].line, line) != 0;
    }
    if (is_wanted) {
        puzzles->all[puzzles->count++] = (struct entry){line, origin};
    } else {
        free(line);
    }
    return lines + length + (lines[length] != '\0');
}

static void add_mistake(struct puzzles *puzzles, const struct study *study, int32_t piece)
{
    const struct bot_position *position = &study->analysis.decisions[piece].position;
    struct puzzle puzzle = {
        .settings = settings_to_practise(&study->runner.replay->first.header.setup.settings),
        .streak = {min_int(position->streak.clears, STREAK_MAX),
                   min_int(position->streak.hard, STREAK_MAX)},
        .pending = position->pending,
        .standard = (int32_t)analysis_standards(&study->analysis).advice};
    struct view view = {.piece = position->falling.piece,
                        .has_piece = true,
                        .hold = position->supply.hold,
                        .has_hold = position->supply.has_hold,
                        .next_count = (uint8_t)position->house.previews};
    memcpy(view.cells, position->board.cells, sizeof view.cells);
    memcpy(view.next, position->supply.next, sizeof view.next);
    fumen_start_of_view(&view, &puzzle.settings.board, &puzzle.settings.queue);
    struct buffer line = {0};
    schema_encode(forms, &puzzle, &line);
    add_line(puzzles, line.bytes, FROM_ROUND);
    buffer_free(&line);
}

struct puzzles *puzzles_create(const struct study *study, const char *stored)
{
    struct puzzles *puzzles = must_alloc(1, sizeof *puzzles);
    for (int i = 0; i < study->mistake_count; i++) {
        add_mistake(puzzles, study, study->mistakes[i]);
    }
    while (*stored) {
        stored = add_line(puzzles, stored, FROM_STORE);
    }
    if (puzzles->count == 0) {
        free(puzzles);
        return NULL;
    }
    return puzzles;
}

static void note_outcome(const struct puzzles *puzzles, bool missed)
{
    const struct member *member = LIST_FIRST(&puzzles->room->members, struct member, in_room);
    coach_db_note_puzzle(puzzles->room->rooms->notebook, member->person->name,
                         puzzles->all[puzzles->at].line, missed);
}

static void miss(struct puzzles *puzzles)
{
    const struct entry entry = puzzles->all[puzzles->at];
    if (!puzzles->is_missed && !puzzles->is_solved && entry.origin != FROM_MISS) {
        note_outcome(puzzles, true);
        add_line(puzzles, entry.line, FROM_MISS);
    }
    puzzles->is_missed = true;
}

static void judge(void *data)
{
    struct attempt *attempt = data;
    attempt->judgement = judgement_of(&attempt->decision, attempt->standard);
}

static void on_judged(void *asker, const void *data)
{
    struct puzzles *puzzles = asker;
    const struct judgement *judgement = &((const struct attempt *)data)->judgement;
    if (judgement->loss >= LOSS_MISTAKE) {
        miss(puzzles);
        puzzles_restart(puzzles->room);
        puzzles->reason = judgement_words(judgement);
    } else {
        if (!puzzles->is_missed && puzzles->all[puzzles->at].origin != FROM_MISS) {
            note_outcome(puzzles, false);
        }
        puzzles->is_solved = true;
    }
    room_touch(puzzles->room);
}

static void take_attempt(struct lock_watcher *watcher, const struct engine *engine)
{
    struct puzzles *puzzles = CONTAINER_OF(watcher, struct puzzles, watcher);
    if (engine->pieces > 0) {
        return;
    }
    const struct attempt attempt = {.decision = decision_of(engine), .standard = puzzles->standard};
    search_queue_cancel(puzzles->job);
    search_queue_add(puzzles->room->rooms->searches,
                     &(struct search_task){puzzles,
                                           bot_level_work(standard_level(attempt.standard)), judge,
                                           on_judged, puzzles, &attempt, sizeof attempt},
                     &puzzles->job);
}

static bool describe(const struct member *member, struct guide *guide)
{
    const struct puzzles *puzzles = member->room->puzzles;
    const bool returns = puzzles->all[puzzles->at].origin != FROM_ROUND;
    struct guide_info *info = &guide->info;
    *info = (struct guide_info){
        .id = member->person->id,
        .title = PHRASE(puzzle_of, NUMBER(puzzles->at + 1), NUMBER(puzzles->count)),
        .text = returns ? PHRASE(puzzle_returns) : PHRASE(puzzle_asks),
        .is_puzzle = true};
    if (puzzles->is_solved) {
        info->text = PHRASE(puzzle_solved);
    } else if (puzzles->reason.sentence) {
        info->text = puzzles->reason;
        guide->notes[info->note_count++] = PHRASE(puzzle_missed);
        info->notes = guide->notes;
    }
    return true;
}

void puzzles_restart(struct room *room)
{
    struct puzzles *puzzles = room->puzzles;
    struct puzzle puzzle;
    read_puzzle(puzzles->all[puzzles->at].line, &puzzle);
    search_queue_cancel(puzzles->job);
    puzzles->job = NULL;
    puzzles->standard = (enum standard)puzzle.standard;
    puzzles->is_solved = false;
    puzzles->reason = (struct phrase){0};
    room->settings = puzzle.settings;
    flow_restart(room);
    match_take_up(room->round->match, 0, puzzle.streak, puzzle.pending);
    match_watch_locks(room->round->match, 0, &puzzles->watcher);
}

void puzzles_open(struct room *room, struct puzzles *puzzles)
{
    puzzles->room = room;
    puzzles->watcher.locking = take_attempt;
    room->puzzles = puzzles;
    room->guide = describe;
    puzzles_restart(room);
}

bool puzzles_next(struct room *room)
{
    struct puzzles *puzzles = room->puzzles;
    if (puzzles->at + 1 == puzzles->count) {
        return false;
    }
    puzzles->at++;
    puzzles->is_missed = false;
    puzzles_restart(room);
    return true;
}

const struct bot_level *puzzles_take_hint(struct room *room)
{
    miss(room->puzzles);
    return standard_level(room->puzzles->standard);
}

void puzzles_close(struct room *room)
{
    if (room->puzzles) {
        search_queue_cancel(room->puzzles->job);
        for (int i = 0; i < room->puzzles->count; i++) {
            free(room->puzzles->all[i].line);
        }
        free(room->puzzles);
    }
}
