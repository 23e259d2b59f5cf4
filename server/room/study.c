#include "server/room/study.h"

#include <stdlib.h>

enum {
    SEARCHES_PER_PIECE = 4,
    PROGRESS_STEP = 10, /* percent */
};

struct question {
    int index;
    struct decision decision;
    struct standards standards;
    struct assessment assessment;
};

static void assess(void *data)
{
    struct question *question = data;
    question->assessment = assessment_of(&question->decision, question->standards);
}

static void on_assessed(void *asker, const void *data);

static void go_on(struct study *study)
{
    const struct analysis *analysis = &study->analysis;
    struct search_queue *searches = study->room->rooms->searches;
    room_touch(study->room);
    if (analysis->assessed == analysis->count) {
        study->is_done = true;
        study->mistake_count = analysis_mistakes(analysis, study->mistakes);
        study->done(study->room);
        return;
    }
    struct question question = {.standards = analysis_standards(analysis)};
    const int work =
        SEARCHES_PER_PIECE * bot_level_work(standard_level(question.standards.accuracy));
    for (int i = 0; i < COUNT_OF(study->jobs) && study->asked < analysis->count; i++) {
        if (!study->jobs[i]) {
            question.index = study->asked++;
            question.decision = analysis->decisions[question.index];
            search_queue_add(searches,
                             &(struct search_task){searches, work, assess, on_assessed, study,
                                                   &question, sizeof question},
                             &study->jobs[i]);
        }
    }
}

static void on_assessed(void *asker, const void *data)
{
    struct study *study = asker;
    const struct question *question = data;
    analysis_add(&study->analysis, question->index, question->assessment);
    go_on(study);
}

static bool is_played_through(const struct study *study)
{
    return replay_runner_is_at_end(&study->runner) ||
           !match_in_play(study->runner.match, study->seat) ||
           study->analysis.pieces > ANALYSIS_PIECES_MAX;
}

static void play_on(struct turn *turn)
{
    struct study *study = CONTAINER_OF(turn, struct study, turn);
    int cost = 0;
    while (!is_played_through(study) && cost < SHARE_WORK * REPLAY_COST_PER_WORK) {
        cost += replay_runner_step_cost(&study->runner);
        replay_runner_step(&study->runner, NULL);
    }
    study->room->rooms->turns->spent += cost / REPLAY_COST_PER_WORK;
    if (!is_played_through(study)) {
        turns_join(study->room->rooms->turns, turn);
        return;
    }
    match_destroy(study->runner.match);
    study->runner.match = NULL;
    go_on(study);
}

struct study *study_start(struct room *room, const struct replay *replay, int seat,
                          void (*done)(struct room *room))
{
    struct study *study = must_alloc(1, sizeof *study);
    *study = (struct study){room, done, seat, .turn.take = play_on,
                            .runner = replay_runner_start(replay)};
    analysis_begin(&study->analysis, study->runner.match, seat);
    turns_join(room->rooms->turns, &study->turn);
    room_touch(room);
    return study;
}

void study_stop(struct study *study)
{
    if (study) {
        turns_leave(&study->turn);
        for (int i = 0; i < COUNT_OF(study->jobs); i++) {
            search_queue_cancel(study->jobs[i]);
        }
        match_destroy(study->runner.match);
        analysis_free(&study->analysis);
        free(study);
    }
}

int study_rank(const struct study *study, int32_t piece)
{
    int rank = study->mistake_count - 1;
    while (rank >= 0 && study->mistakes[rank] != piece) {
        rank--;
    }
    return rank;
}

static void describe_piece(const struct study *study, int32_t piece, struct guide *guide)
{
    const struct judgement *advice = &study->analysis.assessments[piece].advice;
    const int rank = study_rank(study, piece);
    if (advice->loss == 0) {
        guide->info.text = PHRASE(placed_well, NUMBER(piece + 1));
        return;
    }
    const bool holds =
        advice->better.piece.shape.kind != study->analysis.decisions[piece].played.piece.shape.kind;
    guide_draw_piece(guide, advice->better.piece);
    guide->info.text = judgement_words(advice);
    struct phrase *note = &guide->notes[guide->info.note_count++];
    *note = rank < 0 ? PHRASE(small_loss, NUMBER(piece + 1), NUMBER(advice->loss))
                     : PHRASE(mistake_of, NUMBER(rank + 1), NUMBER(study->mistake_count),
                              NUMBER(piece + 1));
    if (rank >= 0 && holds) {
        note->sentence = SAY_mistake_of_hold;
    }
}

void study_describe(const struct study *study, int32_t piece, struct guide *guide)
{
    const struct analysis *analysis = &study->analysis;
    const struct replay *replay = study->runner.replay;
    struct guide_info *info = &guide->info;
    info->id = replay->first.header.setup.seats[study->seat].id;
    info->mistakes = study->mistake_count;
    info->notes = guide->notes;
    if (!study->is_done) {
        const int percent = 100 * analysis->assessed / max_int(analysis->count, 1);
        info->title = PHRASE(analysing, NUMBER(percent - percent % PROGRESS_STEP));
        return;
    }
    if (analysis->count == 0) {
        info->title = PHRASE(nothing_to_analyse);
        return;
    }
    info->title = PHRASE(accuracy, NUMBER(analysis_accuracy(analysis)));
    info->text =
        info->mistakes > 0 ? PHRASE(mistakes_found, NUMBER(info->mistakes)) : PHRASE(no_mistakes);
    if (piece >= 0 && piece < analysis->count) {
        describe_piece(study, piece, guide);
    }
    if (analysis->pieces > analysis->count || !replay->end_line) {
        guide->notes[info->note_count++] = replay->end_line
                                               ? PHRASE(partly_analysed, NUMBER(analysis->count))
                                               : PHRASE(analysed_until_cut);
    }
}
