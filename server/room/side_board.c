#include "server/room/side_board.h"

#include <stdlib.h>

#include "common/game/engine.h"
#include "common/util/text.h"
#include "protocol/fumen/fumen_start.h"
#include "server/room/flow.h"
#include "server/room/playback.h"
#include "server/room/puzzles.h"
#include "server/room/room_update.h"
#include "server/room/round.h"
#include "server/support/secret.h"

static bool is_free(const struct person *person, struct phrase *why)
{
    const struct member *member = person->member;
    const bool needed = member && (member_is_called(member) || member_is_in_play(member));
    return !needed || REFUSE(why, round_to_play);
}

static struct settings settings_for_one(enum mode mode)
{
    struct settings settings = settings_default();
    settings_apply(&settings, &(struct settings_patch){1U << SETTING_MODE, {.mode = mode}});
    return settings;
}

/* It takes the place of any side board that the person has. */
static struct room *open_room(struct rooms *side_rooms, struct person *person,
                              const struct settings *settings, enum role role)
{
    side_board_end(person);
    struct room *room = room_create(side_rooms, "warm-up", NULL, settings);
    struct member *member = member_create(room, person, role);
    member->ready = true;
    topic_subscribe(&room->update, &member->update, &person->peer, room->update.version);
    person->side_board = member;
    return room;
}

bool side_board_begin(struct rooms *side_rooms, struct person *person, bool seeks_duel,
                      struct phrase *why)
{
    if (!is_free(person, why)) {
        return false;
    }
    const struct member *side = person->side_board;
    const struct settings settings = settings_for_one(MODE_ENDLESS);
    const bool warming_up =
        side && !side->room->playback && side->room->settings.mode == MODE_ENDLESS;
    struct room *room =
        warming_up ? side->room : open_room(side_rooms, person, &settings, ROLE_PLAYER);
    if (person->member) {
        room->settings.rules = person->member->room->settings.rules;
    }
    if (seeks_duel && !room->seeks_duel) {
        room->seeks_duel = true;
        room->seeks_since = side_rooms->clock->now;
    }
    flow_restart(room);
    return true;
}

/* How many reviews a replay counts as, for the time and the memory that it takes. */
static int weigh(const struct replay *replay)
{
    return 1 + max_int((replay->first.header.setup.seat_count - 1) / REVIEW_SHARE_BOARDS,
                       replay->command_count / REVIEW_SHARE_COMMANDS);
}

static int count_reviews(const struct rooms *side_rooms, const struct person *apart_from)
{
    const struct room *own = apart_from->side_board ? apart_from->side_board->room : NULL;
    int count = 0;
    LIST_EACH (room, &side_rooms->all, struct room, in_rooms) {
        count += room->playback && room != own ? weigh(&room->playback->index->replay) : 0;
    }
    return count;
}

bool side_board_review(struct rooms *side_rooms, struct person *person, struct replay_index *index,
                       const struct request *request, struct phrase *why)
{
    if (!is_free(person, why)) {
        return false;
    }
    if (count_reviews(side_rooms, person) + weigh(&index->replay) > REVIEWS_MAX) {
        return REFUSE(why, too_many_reviews);
    }
    const struct settings *settings = &index->replay.first.header.setup.settings;
    struct room *room = open_room(side_rooms, person, settings, ROLE_SPECTATOR);
    playback_open(room, index);
    room->playback->owned_index = index;
    struct phrase absent; /* then the first seat is reviewed */
    const int32_t id = request->review.id ? request->review.id : person->id;
    text_copy_safe(room->playback->file, sizeof room->playback->file, request->review.name);
    playback_steer(room, &(struct request){.playback.id = id}, &absent);
    room->paused = !request->review.playing;
    if (request->review.seek > 0) {
        playback_steer(room, &(struct request){.playback.seek = SOME(request->review.seek)},
                       &absent);
    }
    if (request->review.analyse) {
        playback_steer(room, &(struct request){.playback.mistakes = 1}, &absent);
    }
    room_update_send_to_all(room);
    room_touch(room);
    return true;
}

static struct room *room_on_show(const struct person *person)
{
    const struct member *viewer = person->side_board ? person->side_board : person->member;
    return viewer ? viewer->room : NULL;
}

bool side_board_try_again(struct rooms *side_rooms, struct person *person, const char *stored,
                          struct phrase *why)
{
    struct room *shown = room_on_show(person);
    if (shown && shown->puzzles) {
        return puzzles_next(shown) || REFUSE(why, no_more_puzzles);
    }
    const struct study *study = shown && shown->playback ? shown->playback->study : NULL;
    struct puzzles *puzzles = study && study->is_done ? puzzles_create(study, stored) : NULL;
    if (!puzzles) {
        return REFUSE(why, analyse_first);
    }
    const struct settings settings = settings_for_one(MODE_PRACTICE);
    puzzles_open(open_room(side_rooms, person, &settings, ROLE_PLAYER), puzzles);
    return true;
}

bool side_board_play_on(struct rooms *side_rooms, struct person *person, struct phrase *why)
{
    struct room *shown = room_on_show(person);
    if (shown && shown->puzzles) {
        puzzles_restart(shown);
        return true;
    }
    if (shown && shown->rooms == side_rooms && !shown->playback &&
        mode_table[shown->settings.mode].practice) {
        flow_restart(shown);
        return true;
    }
    if (!shown || !shown->playback) {
        return REFUSE(why, no_replay_shown);
    }
    struct view view;
    struct settings settings = settings_to_practise(&shown->settings);
    match_view(shown->round->match, shown->playback->seat, &view);
    fumen_start_of_view(&view, &settings.board, &settings.queue);
    if (!engine_can_start(&settings)) {
        return REFUSE(why, step_back_first);
    }
    flow_restart(open_room(side_rooms, person, &settings, ROLE_PLAYER));
    return true;
}

void side_board_end(struct person *person)
{
    struct member *member = person->side_board;
    if (!member) {
        return;
    }
    if (member->room->playback) {
        playback_close(member->room);
    } else {
        round_destroy(member->room->round);
        room_set_phase(member->room, PHASE_WAITING);
    }
    puzzles_close(member->room);
    topic_unsubscribe(&member->update);
    list_remove(&member->in_room);
    room_free(member->room);
    free(member);
    person->side_board = NULL;
    if (person->peer) {
        peer_send(
            person->peer,
            &(struct reply){.type = REPLY_LEFT, .side = true, .left.reason = LEFT_ON_REQUEST});
    }
}
