#include "tests/soak/student.h"

#include <string.h>

#include "common/game/engine.h"
#include "protocol/fumen/fumen_start.h"

enum {
    UNDOS_PER_LESSON = 5,
    LOW_ROWS = 16, /* a stack within these is neither in a new piece's way nor topped out by one */
};

static void ask(struct student *student, enum request_type type)
{
    caller_send(&student->caller, (struct request){.type = type});
}

static void drop(struct student *student)
{
    caller_send(&student->caller, (struct request){REQUEST_INPUT, .input = {1, ACTION_DROP}});
}

static bool is_low(const struct start_board *board)
{
    static const uint8_t empty[START_ROWS - LOW_ROWS][FIELD_WIDTH / 2];
    return memcmp(board->pairs[LOW_ROWS], empty, sizeof empty) == 0;
}

/* Sudden death's solid rows are full ones in a fumen, and practice leaves those out. */
static struct start_board without_full_rows(const struct start_board *board)
{
    struct start_board kept = {0};
    for (int y = 0, count = 0; y < START_ROWS; y++) {
        int x = 0;
        while (x < FIELD_WIDTH && start_board_cell(board, x, y) != CELL_EMPTY) {
            x++;
        }
        if (x < FIELD_WIDTH) {
            memcpy(kept.pairs[count++], board->pairs[y], sizeof board->pairs[y]);
        }
    }
    return kept;
}

static void check_start(struct student *student, const char *fumen)
{
    struct subject *subject = student->caller.subject;
    const struct start_board wanted = without_full_rows(&student->settings.board);
    struct start_board board;
    struct start_queue queue;
    struct failure why;
    SOAK_REQUIRE(subject, fumen_start_read(fumen, &board, &queue, &why), "%s", why.text);
    SOAK_REQUIRE(subject,
                 !is_low(&wanted) || memcmp(board.pairs, wanted.pairs, sizeof board.pairs) == 0,
                 "practice starts from another field: %s", fumen);
    subject->happenings->counts[SAW_PLAY_ON]++;
}

static void take_fumen(struct student *student, const char *fumen)
{
    struct subject *subject = student->caller.subject;
    if (student->before.length == 0) {
        if (student->undos_left == UNDOS_PER_LESSON) {
            check_start(student, fumen);
        }
        buffer_append(&student->before, fumen, strlen(fumen));
        ask(student, REQUEST_HINT);
        return;
    }
    SOAK_REQUIRE(subject, strcmp(fumen, student->before.bytes) == 0, "an undo gives %s for %s",
                 fumen, student->before.bytes);
    subject->happenings->counts[SAW_UNDO]++;
    buffer_truncate(&student->before, 0);
    drop(student);
    ask(student, --student->undos_left > 0 ? REQUEST_GET_FUMEN : REQUEST_ABORT);
}

static void hear(struct caller *caller, struct reply *reply)
{
    struct student *student = CONTAINER_OF(caller, struct student, caller);
    if (reply->type == REPLY_FRAME && !student->begun) {
        student->begun = true;
        student->undos_left = UNDOS_PER_LESSON;
        ask(student, REQUEST_GET_FUMEN);
    } else if (reply->type == REPLY_FUMEN) {
        take_fumen(student, reply->fumen.data);
    } else if (reply->type == REPLY_HINT && reply->hint.cell_count > 0) {
        drop(student);
        ask(student, REQUEST_UNDO);
        ask(student, REQUEST_GET_FUMEN);
    } else if (reply->type == REPLY_RESULT) {
        student->busy = student->begun = false;
    }
}

void student_start(struct student *student, struct subject *subject)
{
    student->settings = settings_default();
    student->settings.mode = MODE_PRACTICE;
    student->settings.max_players = 1;
    student->settings.gravity = false;
    student->caller = (struct caller){
        .subject = subject, .hear = hear, .manner = {.predicts = true, .honest = true}};
    caller_dial(&student->caller, "student", false);
    caller_send(&student->caller,
                (struct request){REQUEST_JOIN, .join = {"study", ROLE_PLAYER, "sesame"}});
}

void student_play_on(struct student *student, const char *fumen)
{
    struct caller *caller = &student->caller;
    struct settings *settings = &student->settings;
    struct failure why;
    if (student->busy) {
        return;
    }
    SOAK_REQUIRE(caller->subject, fumen_start_read(fumen, &settings->board, &settings->queue, &why),
                 "%s: %s", why.text, fumen);
    if (!engine_can_start(settings)) { /* the replay's board had topped out */
        return;
    }
    student->busy = true;
    caller_await(caller, "a hint, an undo or a position to practise");
    caller_send(caller,
                (struct request){REQUEST_CONFIGURE, .configure = {{SETTINGS_ALL, *settings}}});
    caller_send(caller, (struct request){REQUEST_READY, .ready = {true, .quick = true}});
}

void student_beat(struct student *student)
{
    caller_require_served(&student->caller);
}

void student_stop(struct student *student)
{
    caller_cut(&student->caller);
    buffer_free(&student->before);
}
