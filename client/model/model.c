#include "client/model/model.h"

#include <string.h>

static void forget(struct model *model, enum reply_type type)
{
    reply_free(&model->kept[type]);
    model->kept[type] = (struct reply){0};
    model->kept_at[type] = 0;
}

static void keep(struct model *model, struct reply *reply, int64_t now)
{
    forget(model, reply->type);
    model->kept[reply->type] = *reply;
    model->kept_at[reply->type] = now;
    reply->memory = (struct message_memory){0};
}

static void set_clock(struct model *model, int32_t tick, int64_t now)
{
    model->tick = tick;
    model->tick_at = now;
    model->clock_held = false;
}

static void begin_round(struct model *model, const struct room_info *room, int64_t now)
{
    forget(model, REPLY_RESULT);
    forget(model, REPLY_BEST);
    forget(model, REPLY_RATINGS);
    forget(model, REPLY_GUIDE);
    boards_reset(&model->boards, room);
    prediction_forget(&model->prediction);
    model->prediction.shown = false;
    model->figures = (struct figures){0};
    set_clock(model, 0, now);
}

static void leave_room(struct model *model, int64_t now)
{
    forget(model, REPLY_ROOM);
    forget(model, REPLY_BEST_SPLITS);
    begin_round(model, NULL, now);
    model->chat.count = 0;
}

static bool brings_new_boards(const struct room_info *before, const struct room_info *room)
{
    if (room->state != ROOM_PLAYING) {
        return room->state == ROOM_COUNTDOWN;
    }
    return !before || before->state != ROOM_PLAYING || before->round != room->round;
}

static void receive_room(struct model *model, const struct room_info *room, int64_t now)
{
    if (model_room(model) && strcmp(model_room(model)->name, room->name) != 0) {
        leave_room(model, now);
    }
    const struct room_info *before = model_room(model);
    if (room->playback.speed > 0) {
        model->self = MODEL_NOBODY;
    }
    if (room->playback.piece > 0) {
        forget(model, REPLY_RESULT); /* the viewer has gone back, perhaps within the last tick */
    }
    if (brings_new_boards(before, room)) {
        begin_round(model, room, now);
    } else if (before && before->paused != room->paused) {
        set_clock(model, model_clock(model, now), now);
    }
}

static struct board_state *own_board(struct model *model)
{
    const int seat = boards_seat(&model->boards, model->self);
    return seat < 0 ? NULL : &model->boards.all[seat];
}

/* Brings our board up to date with the prediction. `drawn` is its view as it was. */
static void show_prediction(struct model *model, struct board_state *own, const struct view *drawn,
                            int64_t now)
{
    struct view *view = &own->view;
    prediction_show(&model->prediction, view);
    board_note_landing(own, drawn, now);
    if (!piece_equal(drawn->piece, view->piece) || drawn->ghost != view->ghost) {
        seat_set_add(&model->damage.moved, boards_seat(&model->boards, own->id));
        model->damage.rows |= view_piece_rows(drawn) | view_piece_rows(view);
    }
    model->damage.other |= board_differs_beyond_piece(drawn, view);
}

void model_predict(struct model *model, int32_t seq, enum action action, int64_t now)
{
    struct board_state *own = own_board(model);
    if (!own || (action == ACTION_HOLD && !model_has_hold(model))) {
        return;
    }
    const struct view drawn = own->view;
    prediction_add_input(&model->prediction, seq, action);
    show_prediction(model, own, &drawn, now);
    if (own->view.pieces > drawn.pieces) {
        own->hint = (struct hint_info){0}; /* it was for the piece before */
    }
}

void model_note_discarded(struct model *model, int64_t now)
{
    struct board_state *own = own_board(model);
    if (own) {
        own->discarded_at = now;
        model->damage.other = true;
    }
}

static bool receive_boards(struct model *model, const struct reply *reply, int64_t now,
                           struct failure *why)
{
    bool has_own = false;
    for (int i = 0; i < reply->frame.board_count; i++) {
        const struct board_patch *patch = &reply->frame.boards[i];
        uint64_t rows = 0;
        const enum board_change change = boards_apply(&model->boards, patch, &rows, now);
        if (change == BOARD_REFUSED) {
            return FAIL(why, "a round has more than %d boards", ROOM_PLAYERS_MAX);
        }
        model->damage.other |= change == BOARD_CHANGED;
        if (patch->heading.id == model->self) {
            has_own = true; /* its piece may have been drawn there already */
        } else {
            seat_set_add(&model->damage.moved, boards_seat(&model->boards, patch->heading.id));
            model->damage.rows |= rows;
        }
    }
    prediction_take_frame(&model->prediction, reply, has_own);
    return true;
}

/* The server's word is final: its boards replace our prediction, which then starts from them. */
static bool settle_boards(struct model *model, const struct reply *reply, int64_t now,
                          struct failure *why)
{
    struct board_state *own = own_board(model);
    if (!own) {
        return receive_boards(model, reply, now, why);
    }
    const struct view drawn = own->view;
    const struct landing landing = own->landing; /* which follows what is drawn */
    prediction_withdraw(&model->prediction, &own->view);
    const bool received = receive_boards(model, reply, now, why);
    own->landing = landing;
    show_prediction(model, own, &drawn, now);
    if (reply->frame.steering.figures.keys > 0) {
        model->figures = reply->frame.steering.figures;
    }
    if (reply->frame.steering.discarded > 0) {
        model_note_discarded(model, now);
    }
    return received;
}

static bool receive_frame(struct model *model, const struct reply *reply, int64_t now,
                          struct failure *why)
{
    set_clock(model, reply->frame.tick, now);
    if (!settle_boards(model, reply, now, why)) {
        return false;
    }
    for (int i = 0; i < reply->frame.event_count; i++) {
        boards_note(&model->boards, &reply->frame.events[i], model->self, now);
    }
    if (model_is_replay(model)) {
        if (model_result(model) && model->tick < model_result(model)->ticks) {
            forget(model, REPLY_RESULT); /* the viewer has gone back */
        }
        model->damage.other = true; /* the progress bar */
    }
    model->damage.other |= reply->frame.event_count > 0;
    return true;
}

static void show_hint(struct model *model, struct hint_info hint)
{
    struct board_state *own = own_board(model);
    if (own) {
        own->hint = hint;
    }
}

static void receive_welcome(struct model *model, const struct reply *reply, int64_t now)
{
    if (reply->welcome.id != model->self || !reply->welcome.room) {
        leave_room(model, now);
    }
    model->self = reply->welcome.id;
    forget(model, REPLY_TOURNAMENT); /* the server sends these again if they still hold */
    forget(model, REPLY_OVERVIEW);
    forget(model, REPLY_ORGANISER);
    forget(model, REPLY_RENAMED);
    prediction_forget(&model->prediction);   /* a new link will never answer the old inputs */
    show_hint(model, (struct hint_info){0}); /* nor withdraw this */
}

bool model_receive(struct model *model, struct reply *reply, int64_t now, struct failure *why)
{
    model->damage.other |= reply->type != REPLY_FRAME && reply->type != REPLY_PONG;
    switch (reply->type) {
    case REPLY_FRAME: /* every screen relies on boards having a room */
        return !model_room(model) || receive_frame(model, reply, now, why);
    case REPLY_CHAT:
        chat_add(&model->chat, now, reply->chat.name, reply->chat.text);
        return true;
    case REPLY_NEWS:
        chat_add(&model->chat, now, "", phrase_words(reply->news).text);
        return true;
    case REPLY_LEFT:
        leave_room(model, now);
        return true;
    case REPLY_HINT:
        show_hint(model, reply->hint);
        return true;
    case REPLY_REPLAY_PART: /* the caller reads these */
    case REPLY_ERROR:
        return true;
    case REPLY_TOURNAMENT:
        if (reply->tournament.key) {
            reply_free(&model->past);
            model->past = *reply;
            reply->memory = (struct message_memory){0};
            return true;
        }
        break;
    case REPLY_GUIDE:
        boards_outline(&model->boards, &reply->guide);
        break;
    case REPLY_FUMEN:
        model->fumens++;
        break;
    case REPLY_WELCOME:
        receive_welcome(model, reply, now);
        break;
    case REPLY_ROOM:
        receive_room(model, &reply->room, now);
        break;
    case REPLY_BEST:
        chat_add(&model->chat, now, "", phrase_words(reply->best.news).text);
        break;
    case REPLY_ANNOUNCEMENT:
        chat_add_announcement(&model->chat, now, reply->announcement.text);
        break;
    default:
        break;
    }
    keep(model, reply, now);
    if (reply->type == REPLY_RESULT && reply->result.replay && model_placing(model, model->self)) {
        COPY_TEXT(model->last_replay, reply->result.replay);
    }
    return true;
}

void model_free(struct model *model)
{
    for (enum reply_type type = 0; type < REPLY_TYPE_COUNT; type++) {
        forget(model, type);
    }
    reply_free(&model->past);
    memset(model, 0, sizeof *model);
}

const struct reply *model_latest(const struct model *model, enum reply_type type)
{
    return model->kept_at[type] ? &model->kept[type] : NULL;
}

int64_t model_latest_at(const struct model *model, enum reply_type type)
{
    return model->kept_at[type];
}

const struct room_info *model_room(const struct model *model)
{
    const struct reply *reply = model_latest(model, REPLY_ROOM);
    return reply ? &reply->room : NULL;
}

const struct result *model_result(const struct model *model)
{
    const struct reply *reply = model_latest(model, REPLY_RESULT);
    return reply ? &reply->result : NULL;
}

const struct player_info *model_player(const struct model *model, int32_t id)
{
    const struct room_info *room = model_room(model);
    return room ? room_info_player(room, id) : NULL;
}

const struct placing *model_placing(const struct model *model, int32_t id)
{
    const struct result *result = model_result(model);
    for (int i = 0; result && i < result->ranking_count; i++) {
        if (result->ranking[i].id == id) {
            return &result->ranking[i];
        }
    }
    return NULL;
}

struct words model_verdict(const struct model *model)
{
    const struct verdict *verdict = &model_latest(model, REPLY_RESULT)->verdict;
    const struct placing *own = model_placing(model, model->self);
    const struct phrase *told = &verdict->watcher;
    if (own) {
        const struct phrase *lost = own->forfeit ? &verdict->forfeiter : &verdict->loser;
        told = own->won ? &verdict->winner : lost;
    }
    return phrase_words(told->sentence != SAY_NOTHING ? *told : verdict->watcher);
}

struct words model_status(const struct model *model, bool *is_warning)
{
    const struct room_status *status = &model_room(model)->status;
    const struct player_info *self = model_player(model, model->self);
    *is_warning = self && !self->ready && status->unready.sentence;
    if (*is_warning) {
        return phrase_words(status->unready);
    }
    if (model_is_owner(model) && status->owner.sentence) {
        return phrase_words(status->owner);
    }
    return phrase_words(self && status->player.sentence ? status->player : status->watcher);
}

const struct rating_change *model_rating(const struct model *model, int32_t id)
{
    const struct reply *reply = model_latest(model, REPLY_RATINGS);
    const struct result *result = model_result(model);
    const bool current = reply && result && reply->ratings.round == result->round;
    for (int i = 0; current && i < reply->ratings.count; i++) {
        if (reply->ratings.players[i].id == id) {
            return &reply->ratings.players[i];
        }
    }
    return NULL;
}

const struct tournament_info *model_tournament(const struct model *model)
{
    const struct reply *reply = model_latest(model, REPLY_TOURNAMENT);
    return reply && reply->tournament.state != TOURNAMENT_NONE ? &reply->tournament : NULL;
}

const struct guide_info *model_guide(const struct model *model)
{
    const struct reply *reply = model_latest(model, REPLY_GUIDE);
    return reply ? &reply->guide : NULL;
}

const char *model_name(const struct model *model)
{
    const struct reply *renamed = model_latest(model, REPLY_RENAMED);
    const struct reply *welcome = model_latest(model, REPLY_WELCOME);
    if (renamed) {
        return renamed->renamed.name;
    }
    return welcome ? welcome->welcome.name : NULL;
}

bool model_has_hold(const struct model *model)
{
    return settings_get(&model_room(model)->settings, SETTING_HOLD);
}

const struct mode_traits *model_mode(const struct model *model)
{
    return &mode_table[model_room(model)->settings.mode];
}

bool model_is_owner(const struct model *model)
{
    return model->self && model_room(model) && model_room(model)->owner == model->self;
}

bool model_is_organiser(const struct model *model)
{
    const struct reply *reply = model_latest(model, REPLY_WELCOME);
    return reply && reply->welcome.organiser;
}

bool model_may_manage(const struct model *model)
{
    return model_is_owner(model) || (model_room(model) && model_is_organiser(model));
}

bool model_is_replay(const struct model *model)
{
    return model_room(model) && model_room(model)->playback.speed > 0;
}

static bool in_round(const struct model *model)
{
    return model_room(model) && model_room(model)->state != ROOM_WAITING && !model_result(model);
}

bool model_is_playing(const struct model *model)
{
    const struct board_state *own = boards_find(&model->boards, model->self);
    return own && board_in_play(own) && in_round(model);
}

bool model_is_alone(const struct model *model)
{
    const struct room_info *room = model_room(model);
    bool alone = model_is_owner(model);
    for (int i = 0; alone && i < room->player_count; i++) {
        alone = room->players[i].bot || room->players[i].id == model->self;
    }
    return alone;
}

bool model_is_running(const struct model *model)
{
    const struct room_info *room = model_room(model);
    return in_round(model) && room->state == ROOM_PLAYING && !room->paused;
}

int32_t model_clock(const struct model *model, int64_t now)
{
    if (model_result(model)) {
        return model_result(model)->ticks;
    }
    if (!model_is_running(model) || model_is_replay(model) || model->clock_held) {
        return model->tick;
    }
    const int64_t tick = model->tick + (now - model->tick_at) * TICKS_PER_SECOND / 1000;
    return tick < INT32_MAX ? (int32_t)tick : INT32_MAX;
}

int32_t model_board_clock(const struct model *model, const struct board_state *board, int64_t now)
{
    return board->view.ended ? board->view.ended : model_clock(model, now);
}

void model_hold_clock(struct model *model, int64_t now)
{
    set_clock(model, model_clock(model, now), now);
    model->clock_held = true;
}

int64_t model_deadline(const struct model *model, enum reply_type type, struct maybe left_ms)
{
    return left_ms.given ? model->kept_at[type] + left_ms.value : 0;
}

int64_t model_starts_at(const struct model *model)
{
    const struct room_info *room = model_room(model);
    return room ? model_deadline(model, REPLY_ROOM, room->starts_in_ms) : 0;
}
