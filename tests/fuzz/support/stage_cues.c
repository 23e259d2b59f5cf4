/* What each cue does on a stage. */
#include <string.h>

#include "server/room/round.h"
#include "tests/fuzz/support/faulty_disk.h"
#include "tests/fuzz/support/forms.h"
#include "tests/fuzz/support/stage.h"
#include "tests/fuzz/support/stand_ins.h"
#include "tests/support/greedy.h"

enum {
    TICKS_MAX = 2000,
    TICKS_PER_SWEEP = 6,
    JUMP_MS_MAX = 2 * SEAT_HELD_MS,
    KEYS_MAX = 64,
    JOBS_MAX = 5,
    PIECES_MAX = 120,
    FLOOD_LINES = 60,
    WORK_OF_A_LINE = 5,
    WORK_OF_A_BOT_TICK = 4,
};

static const char *const keys[] = {
    "j", "jjjjjjjjjjjjjjj", "dj", "ej", "gj", "kj", "fagh", "i", "b", "c", NULL};

const struct cue_form stage_cues[] = {
    {'>', 30, .forms = forms_of_requests},
    {'*', 1, .forms = forms_of_requests},
    {'k', 4, .words = keys},
    {'K', 1, .words = keys},
    {'p', 2, .max = PIECES_MAX},
    {'r', 1, .max = STAGE_GUESTS - 1},
    {'g', 1},
    {'a', 2, .max = 32},
    {'y', 2},
    {'c', 1},
    {'x', 2},
    {'e', 1},
    {'s', 1},
    {'h', 1},
    {'w', 2, .max = JOBS_MAX},
    {'t', 4, .max = TICKS_MAX},
    {'j', 4, .max = JUMP_MS_MAX},
    {0},
};

static void send_text(struct stage *stage, struct guest *guest, const struct cue *cue)
{
    for (int i = 0; i < (cue->verb == '*' ? FLOOD_LINES : 1); i++) {
        guest_say(guest, cue->text, cue->length);
        guest_say(guest, "\n", cue->verb != '+');
        stage->work += WORK_OF_A_LINE;
    }
    guest->may_know_secret |= cue->verb == '+'; /* the word may be split */
}

static void press_keys(struct stage *stage, struct guest *guest, const struct cue *cue)
{
    for (size_t i = 0; i < cue->length && i < KEYS_MAX; i++) {
        const enum action action = (uint8_t)(cue->text[i] - 'a') % ACTION_COUNT;
        guest_request(guest, (struct request){REQUEST_INPUT, .side = cue->verb == 'K',
                                              .input = {(int32_t)i, action}});
        stage->work += WORK_OF_A_LINE;
    }
}

/* Each piece's keys go together, so that they cost one frame. */
static void play(struct stage *stage, struct guest *guest, int pieces)
{
    for (; pieces > 0 && !stage_is_spent(stage); pieces--) {
        const struct board_state *board = boards_find(&guest->model.boards, guest->model.self);
        if (!board || !board->view.has_piece) {
            return;
        }
        struct view view = board->view;
        struct greedy greedy = {0};
        for (enum action action = ACTION_LEFT; action != ACTION_DROP;) {
            action = greedy_next(&greedy, &view);
            guest_request(guest, (struct request){REQUEST_INPUT, .input = {pieces, action}});
            stage->work += WORK_OF_A_LINE;
            if (action == ACTION_LEFT || action == ACTION_RIGHT) {
                view.piece.x += action == ACTION_LEFT ? -1 : 1;
            } else if (action != ACTION_DROP) { /* a turn moves the piece in ways of its own */
                stage_settle(stage);
                view = board->view;
            }
        }
        stage_settle(stage);
    }
}

/* Counts through the matches, and then through them again for the other player. */
static void award(struct guest *guest, int number)
{
    const struct tournament_info *tournament = model_tournament(&guest->model);
    if (tournament && tournament->match_count > 0) {
        const struct match_info *match = &tournament->matches[number % tournament->match_count];
        guest_request(
            guest,
            (struct request){REQUEST_TOURNAMENT_REPORT,
                             .tournament_report = {
                                 match->id, match->players[number / tournament->match_count % 2]}});
    }
}

static void speak(struct stage *stage, const struct cue *cue)
{
    const bool greets =
        cue->verb == 'r' || cue->verb == '+' || memmem(cue->text, cue->length, "\"hello\"", 7);
    struct guest *guest = stage_guest(stage, cue->digit, !greets);
    switch (cue->verb) {
    case 'k':
    case 'K':
        press_keys(stage, guest, cue);
        break;
    case 'p':
        play(stage, guest, fuzz_cue_number(cue, PIECES_MAX));
        break;
    case 'r': {
        const char *token = stage->guests[fuzz_cue_number(cue, STAGE_GUESTS - 1)].token;
        guest_request(guest, (struct request){REQUEST_HELLO,
                                              .hello = {1 + cue->digit % 2, "back", NULL, token}});
        break;
    }
    case 'g':
        guest_request(guest, (struct request){
                                 REQUEST_GET_REPLAY,
                                 .get_replay = {guest->replay, fuzz_cue_number(cue, INT32_MAX)}});
        break;
    case 'a':
        award(guest, fuzz_cue_number(cue, INT32_MAX));
        break;
    case 'c':
        guest_request(guest, (struct request){REQUEST_SEEN, .seen = {guest->model.tick}});
        break;
    case 'e':
        guest->wire.ended = true;
        break;
    case 's':
        guest->wire.stalled = !guest->wire.stalled;
        break;
    default:
        send_text(stage, guest, cue);
    }
}

static int work_of_a_tick(const struct stage *stage)
{
    int work = 1;
    LIST_EACH (room, &stage->server.rooms.running, struct room, in_running) {
        work += room->round ? room->players + room->round->bot_seats * WORK_OF_A_BOT_TICK : 0;
    }
    return work;
}

static void tick(struct stage *stage, int ticks)
{
    struct server *server = &stage->server;
    for (; ticks > 0 && server_needs_ticks(server) && !stage_is_spent(stage); ticks--) {
        stage->work += work_of_a_tick(stage);
        server_tick(server);
        if (server->clock.ticks % TICKS_PER_SWEEP == 0) {
            server_sweep(server, server->clock.now + TICKS_PER_SWEEP * 1000 / TICKS_PER_SECOND);
            stage_settle(stage);
        }
    }
}

void stage_follow(struct stage *stage, const struct cue *cue)
{
    struct guest *guest = &stage->guests[cue->digit % STAGE_GUESTS];
    if (cue->verb == 't') {
        tick(stage, fuzz_cue_number(cue, TICKS_MAX));
    } else if (cue->verb == 'j') {
        server_sweep(&stage->server, stage->server.clock.now + fuzz_cue_number(cue, JUMP_MS_MAX));
    } else if (cue->verb == 'h') {
        stage->threads_held = !stage->threads_held;
    } else if (cue->verb == 'w') {
        stand_ins_advance_job(fuzz_cue_number(cue, JOBS_MAX));
    } else if (cue->verb == 'f') {
        faulty_disk_fill_after(fuzz_cue_number(cue, INT32_MAX));
    } else if (cue->verb == 'm') {
        faulty_disk_mend();
    } else if (cue->verb == 'y') {
        for (guest = stage->guests; guest < stage->guests + STAGE_GUESTS; guest++) {
            if (model_room(&guest->model)) {
                guest_request(guest, (struct request){REQUEST_READY, .ready = {true}});
            }
        }
    } else if (cue->verb != 'x') {
        speak(stage, cue);
    } else if (guest->connected) {
        stage->carrier->cut(&guest->wire);
        guest_disconnect(guest);
    }
    stage_settle(stage);
    stage_check(stage, cue->verb == 't' || cue->verb == 'p');
}
