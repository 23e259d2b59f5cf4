#include "protocol/wire/reply.h"

#include <string.h>

#include "common/language.h"
#include "protocol/fumen/fumen.h"
#include "protocol/schema/game_codecs.h"
#include "protocol/wire/event.h"
#include "protocol/wire/phrase_fields.h"

const char *const error_code_names[] = {
    "bad_message", "too_long", "bad_protocol", "server_full",  "timeout",   "replaced",
    "shutdown",    "bad_name", "bad_password", "unknown_type", "bad_field", "not_allowed",
    "room_full",   "too_fast", "unavailable",  "banned",       NULL};
const char *const room_state_names[] = {N_("waiting"), N_("countdown"), N_("playing"), NULL};
static const char *const status_names[] = {"queued", "playing", "out", NULL};
static const char *const scene_names[] = {"room", "bracket", "podium", NULL};
static const char *const left_reason_names[] = {"left", "kicked", "closed", NULL};
static const char *const room_cause_names[] = {"none",  "joined",   "resumed",
                                               "match", "featured", NULL};

// clang-format off
#define GAME_FIELDS \
    {IN(game, rules, shown_text), A_NAME}, \
    {IN(game, mode, shown_text), A_NAME}, \
    {FIELD(goal, int), NATURAL, OPTIONAL}

#define OWNER struct verdict
static const struct field verdict_fields[] = {
    {FIELD(watcher, phrase), OPTIONAL},
    {FIELD(winner, phrase), OPTIONAL},
    {FIELD(loser, phrase), OPTIONAL},
    {FIELD(forfeiter, phrase), OPTIONAL},
    {FIELD(victor, phrase), OPTIONAL},
    {0}};
#undef OWNER

#define OWNER struct room_status
static const struct field status_fields[] = {
    {FIELD(watcher, phrase), OPTIONAL},
    {FIELD(player, phrase), OPTIONAL},
    {FIELD(owner, phrase), OPTIONAL},
    {FIELD(unready, phrase), OPTIONAL},
    {FIELD(ms, maybe_int), NATURAL, OPTIONAL},
    {0}};
#undef OWNER

#define OWNER struct player_info
static const struct field player_item = OBJECT(
    {FIELD(id, int), POSITIVE},
    {FIELD(name, shown_text), A_NAME},
    {FIELD(ready, flag)},
    {FIELD(connected, flag)},
    {FIELD(status, open_choice), .names = status_names, .fallback = STATUS_QUEUED},
    {FIELD(wins, int), NATURAL},
    {FIELD(lagging, flag), OPTIONAL},
    {FIELD(bot, flag), OPTIONAL},
    {FIELD(pace, int), NATURAL, OPTIONAL},
    {FIELD(program, shown_text), .max = BOT_PROGRAM_BYTES_MAX, OPTIONAL},
    {FIELD(team, int), .max = TEAMS_MAX, OPTIONAL},
    {FIELD(handicap, int), .max = HANDICAP_MAX, OPTIONAL},
    {FIELD(help, int), NATURAL, OPTIONAL},
    {FIELD(wait_ms, maybe_int), NATURAL, OPTIONAL},
    {FIELD(benched, flag), OPTIONAL});
#undef OWNER

#define OWNER struct placing
static const struct field placing_item = OBJECT(
    {FIELD(id, int), POSITIVE},
    {FIELD(name, shown_text), .max = NAME_BYTES_MAX},
    {FIELD(place, int), .min = 1, .max = ROOM_PLAYERS_MAX},
    {FIELD(score, int), NATURAL},
    {FIELD(lines, int), NATURAL},
    {FIELD(pieces, int), NATURAL},
    {FIELD(attack, int), NATURAL},
    {FIELD(knockouts, int), NATURAL, OPTIONAL},
    {FIELD(ticks, int), NATURAL, OPTIONAL},
    {IN(figures, keys, int), NATURAL, MAY_BE_MISSING},
    {IN(figures, finesse_faults, int), NATURAL, MAY_BE_MISSING},
    {IN(figures, quads, int), NATURAL, OPTIONAL},
    {IN(figures, t_spins, int), NATURAL, OPTIONAL},
    {IN(figures, longest_combo, int), NATURAL, OPTIONAL},
    {ARRAY_NAMED("splits", figures.splits, figures.split_count, &tick_item), OPTIONAL},
    {FIELD(received, int), NATURAL, OPTIONAL},
    {FIELD(dug, int), NATURAL, OPTIONAL},
    {LIST("heights", heights, height_count, &tick_item, COURSE_SPANS_MAX), OPTIONAL},
    {LIST("attacks", attacks, attack_count, &tick_item, COURSE_SPANS_MAX), OPTIONAL},
    {FIELD(team_score, int), NATURAL, OPTIONAL},
    {FIELD_NAMED("praise", praise.sentence, open_choice), .names = sentence_reasons, OPTIONAL},
    {FIELD_NAMED("praise_value", praise.value, int), NATURAL, OPTIONAL},
    {FIELD(won, flag), OPTIONAL},
    {FIELD(finished, flag), OPTIONAL},
    {FIELD(forfeit, flag), OPTIONAL});
#undef OWNER

#define OWNER struct watcher_info
static const struct field watcher_item = OBJECT(
    {FIELD(id, int), POSITIVE},
    {FIELD(name, shown_text), A_NAME});
#undef OWNER

static const struct field action_item = {.codec = &codec_open_choice, .names = action_names};

#define OWNER struct playback_info
static const struct field playback_fields[] = {
    {FIELD(speed, int), .max = PLAYBACK_SPEED_MAX, OPTIONAL},
    {FIELD(ticks, int), NATURAL, OPTIONAL},
    {FIELD(cut, flag), OPTIONAL},
    {FIELD(id, int), POSITIVE, OPTIONAL},
    {FIELD(pieces, int), NATURAL, OPTIONAL},
    {FIELD(faulty, int), NATURAL, OPTIONAL},
    {LIST("marks", marks, mark_count, &tick_item, FAULT_MARKS_MAX), OPTIONAL},
    {FIELD(piece, int), NATURAL, OPTIONAL},
    {FIELD(presses, int), NATURAL, OPTIONAL},
    {FIELD(fewest, maybe_int), NATURAL, OPTIONAL},
    {ARRAY(keys, key_count, &action_item), OPTIONAL},
    {0}};
#undef OWNER

#define OWNER struct score
static const struct field score_item = OBJECT(
    {FIELD(name, shown_text), A_NAME},
    {FIELD(wins, int), NATURAL});
#undef OWNER

#define OWNER struct room_summary
static const struct field room_summary_fields[] = {
    {FIELD(name, shown_text), A_NAME},
    {FIELD(state, shown_text), A_NAME},
    GAME_FIELDS,
    {FIELD(players, int), .max = ROOM_PLAYERS_MAX},
    {FIELD(max_players, int), .max = ROOM_PLAYERS_MAX},
    {FIELD(spectators, int), NATURAL},
    {FIELD(locked, flag)},
    {ARRAY(scores, score_count, &score_item), OPTIONAL},
    {FIELD(first_to, int), NATURAL, OPTIONAL},
    {FIELD(match, int), NATURAL, OPTIONAL},
    {FIELD(stage, shown_text), A_NAME, OPTIONAL},
    {FIELD(held, flag), OPTIONAL},
    {FIELD(kept, flag), OPTIONAL},
    {0}};
const struct field room_summary_item = {.codec = &codec_object, .inner = room_summary_fields};
#undef OWNER

#define OWNER struct room_thumbnail
static const struct field thumbnail_item = OBJECT(
    {FIELD(room, object), .inner = room_summary_fields},
    {LIST("boards", boards, board_count, &board_item, LISTED_SCORES_MAX), OPTIONAL},
    {FIELD(winner, shown_text), A_NAME, OPTIONAL},
    {FIELD(status, phrase), OPTIONAL},
    {FIELD(seconds, maybe_int), NATURAL, OPTIONAL});
#undef OWNER

#define OWNER struct rating_change
static const struct field rating_item = OBJECT(
    {FIELD(id, int), POSITIVE},
    {FIELD(rating, int), ANY_INT},
    {FIELD(change, int), ANY_INT});
#undef OWNER

#define OWNER struct evening_standing
static const struct field evening_item = OBJECT(
    {FIELD(name, shown_text), A_NAME},
    {FIELD(rounds, int), NATURAL},
    {FIELD(wins, int), NATURAL},
    {FIELD(change, int), ANY_INT});
#undef OWNER

#define OWNER struct standing
static const struct field standing_item = OBJECT(
    {FIELD(name, shown_text), A_NAME},
    {FIELD(rating, int), ANY_INT},
    {FIELD(rounds, int), NATURAL},
    {FIELD(wins, int), NATURAL},
    {FIELD(pps_x100, int), NATURAL},
    {FIELD(apm_x10, int), NATURAL});
#undef OWNER

#define OWNER struct best
static const struct field best_fields[] = {
    {FIELD(name, shown_text), A_NAME},
    GAME_FIELDS,
    {FIELD(score, int), NATURAL},
    {FIELD(lines, int), NATURAL},
    {FIELD(ticks, int), NATURAL},
    {0}};
static const struct field best_item = {.codec = &codec_object, .inner = best_fields};
#undef OWNER

#define OWNER struct replay_summary
static const struct field replay_item = OBJECT(
    {FIELD(name, shown_text), A_NAME},
    {FIELD(started, shown_text), A_NAME},
    {FIELD(room, shown_text), A_NAME},
    GAME_FIELDS,
    {FIELD(players, int), .max = ROOM_PLAYERS_MAX},
    {FIELD(winner, shown_text), A_NAME, OPTIONAL},
    {FIELD(ticks, int), NATURAL},
    {FIELD(bytes, int), NATURAL},
    {FIELD(team, int), .max = TEAMS_MAX, OPTIONAL},
    {ARRAY(scores, score_count, &score_item), OPTIONAL},
    {FIELD(best, flag), OPTIONAL});
#undef OWNER

#define OWNER struct hint_cell
const struct field hint_cell_item = OBJECT(
    {FIELD(x, int), .max = FIELD_WIDTH - 1},
    {FIELD(y, int), .max = FIELD_HEIGHT - 1});
#undef OWNER

static const struct field phrase_item = {.codec = &codec_phrase};

#define OWNER struct reply
#define OF_EITHER_BOARD {FIELD(side, flag), OPTIONAL}
static const struct message_table forms[REPLY_TYPE_COUNT + 1] = {
    [REPLY_FRAME] = {"frame", FIELDS(
        {IN(frame, tick, int), NATURAL},
        {IN(frame, ack, maybe_int), ANY_INT, OPTIONAL},
        {LIST("boards", frame.boards, frame.board_count, &board_item, ROOM_PLAYERS_MAX)},
        {LIST("events", frame.events, frame.event_count, &event_item, FRAME_EVENTS_MAX), OPTIONAL},
        {IN(frame, steering, object), .inner = steering_fields, OPTIONAL},
        OF_EITHER_BOARD)},
    [REPLY_PONG] = {"pong", FIELDS(
        {IN(pong, id, int), ANY_INT})},
    [REPLY_WELCOME] = {"welcome", FIELDS(
        {IN(welcome, protocol, int), POSITIVE},
        {IN(welcome, id, int), POSITIVE},
        {IN(welcome, name, shown_text), A_NAME},
        {IN(welcome, token, shown_text), .max = TOKEN_BYTES_MAX},
        {IN(welcome, server, shown_text), A_NAME},
        {IN(welcome, room, shown_text), A_NAME, OPTIONAL},
        {LIST("addresses", welcome.addresses, welcome.address_count, &name_item,
              LISTED_ADDRESSES_MAX), OPTIONAL},
        {LIST("bots", welcome.bots, welcome.bot_count, &name_item, OUTSIDE_BOTS_MAX), OPTIONAL},
        {IN(welcome, web, flag), OPTIONAL},
        {IN(welcome, url, shown_text), A_NAME, OPTIONAL},
        {IN(welcome, locked, flag), OPTIONAL},
        {IN(welcome, ssh_port, maybe_int), .min = 1, .max = UINT16_MAX, OPTIONAL},
        {IN(welcome, ssh_fingerprint, shown_text), A_NAME, OPTIONAL},
        {IN(welcome, claim, shown_text), A_NAME, OPTIONAL},
        {IN(welcome, organiser, flag), OPTIONAL},
        {IN(welcome, warm_up, flag), OPTIONAL})},
    [REPLY_ROOM] = {"room", FIELDS(
        {IN(room, name, shown_text), A_NAME},
        {IN(room, cause, open_choice), .names = room_cause_names, .fallback = CAUSE_RESUMED,
         OPTIONAL},
        {IN(room, state, open_choice), .names = room_state_names, .fallback = ROOM_PLAYING},
        {IN(room, starts_in_ms, maybe_int), NATURAL, OPTIONAL},
        {IN(room, owner, id)},
        {IN(room, settings, told_settings), COMPANION(room.settings, room.game)},
        {IN(room, spectators, int), NATURAL},
        {LIST("players", room.players, room.player_count, &player_item, ROOM_PLAYERS_MAX)},
        {LIST("watchers", room.watchers, room.watcher_count, &watcher_item, LISTED_WATCHERS_MAX),
         OPTIONAL},
        {IN(room, round, int), NATURAL, OPTIONAL},
        {LIST("first_shapes", room.first_shapes, room.first_shape_count, &shape_item,
              1 + PREVIEWS_MAX), OPTIONAL},
        {IN(room, playback, object), .inner = playback_fields, OPTIONAL},
        {IN(room, locked, flag), OPTIONAL},
        {IN(room, paused, flag), OPTIONAL},
        {IN(room, match, int), NATURAL, OPTIONAL},
        {IN(room, stage, shown_text), A_NAME, OPTIONAL},
        {IN(room, no_show_ms, maybe_int), NATURAL, OPTIONAL},
        {IN(room, shut_out, shown_text), A_NAME, OPTIONAL},
        {IN(room, status, object), .inner = status_fields, OPTIONAL},
        {IN(room, unrated, phrase), OPTIONAL},
        {IN(room, aim, phrase), OPTIONAL},
        {IN(room, rated, flag), OPTIONAL},
        {IN(room, held, flag), OPTIONAL},
        {IN(room, kept, flag), OPTIONAL},
        {IN(room, seeking, flag), OPTIONAL},
        OF_EITHER_BOARD)},
    [REPLY_RESULT] = {"result", FIELDS(
        {IN(result, round, int), NATURAL},
        {IN(result, reason, open_choice), .names = end_reason_names, .fallback = END_LAST_STANDING},
        {LIST("winners", result.winners, result.winner_count, &id_item, ROOM_PLAYERS_MAX)},
        {IN(result, series_over, flag)},
        {IN(result, spoiled, flag), OPTIONAL},
        {IN(result, ticks, int), NATURAL},
        {IN(result, seed, seed)},
        {LIST("ranking", result.ranking, result.ranking_count, &placing_item, ROOM_PLAYERS_MAX)},
        {IN(result, replay, shown_text), A_NAME, OPTIONAL},
        {FIELD(verdict, object), .inner = verdict_fields, OPTIONAL},
        OF_EITHER_BOARD)},
    [REPLY_LEFT] = {"left", FIELDS(
        {IN(left, reason, open_choice), .names = left_reason_names, .fallback = LEFT_ON_REQUEST},
        OF_EITHER_BOARD)},
    [REPLY_CHAT] = {"chat", FIELDS(
        {IN(chat, from, int), POSITIVE},
        {IN(chat, name, shown_text), A_NAME},
        {IN(chat, text, shown_text), .max = CHAT_BYTES_MAX})},
    [REPLY_ERROR] = {"error", FIELDS(
        {IN(error, code, open_choice), .names = error_code_names, .fallback = ERROR_OTHER},
        {IN(error, message, shown_text), .max = PHRASE_BYTES_MAX},
        {IN(error, fatal, flag)},
        {IN(error, request, shown_text), A_NAME, OPTIONAL},
        REASON_FIELDS(error.phrase))},
    [REPLY_ROOMS] = {"rooms", FIELDS(
        {LIST("rooms", rooms.rooms, rooms.count, &room_summary_item, LISTED_ROOMS_MAX)})},
    [REPLY_STANDINGS] = {"standings", FIELDS(
        {LIST("players", standings.players, standings.player_count, &standing_item,
              LISTED_STANDINGS_MAX)},
        {LIST("bests", standings.bests, standings.best_count, &best_item, LISTED_BESTS_MAX)},
        {LIST("goal_bests", standings.goal_bests, standings.goal_best_count, &best_item,
              LISTED_BESTS_MAX), OPTIONAL},
        {LIST("tonight", standings.tonight, standings.tonight_count, &evening_item,
              LISTED_STANDINGS_MAX), OPTIONAL},
        {LIST("tournaments", standings.tournaments, standings.tournament_count,
              &past_tournament_item, RECENT_TOURNAMENTS_MAX), OPTIONAL},
        {IN(standings, season, object), .inner = season_fields, OPTIONAL})},
    [REPLY_TOURNAMENTS] = {"tournaments", FIELDS(
        {LIST("tournaments", tournaments.all, tournaments.count, &past_tournament_item,
              LISTED_TOURNAMENTS_MAX)})},
    [REPLY_CODE] = {"code", FIELDS(
        {IN(code, code, shown_text), A_NAME},
        {IN(code, url, shown_text), .max = PHRASE_BYTES_MAX, OPTIONAL},
        {IN(code, seconds, int), NATURAL})},
    [REPLY_SIGN_IN] = {"sign_in", FIELDS(
        {IN(sign_in, key, shown_text), .max = TOKEN_BYTES_MAX, OPTIONAL})},
    [REPLY_BEST] = {"best", FIELDS(
        {IN(best, id, int), POSITIVE},
        {IN(best, best, object), .inner = best_fields},
        {IN(best, previous, maybe_int), NATURAL, OPTIONAL},
        {IN(best, news, phrase), OPTIONAL})},
    [REPLY_BEST_SPLITS] = {"pace", FIELDS(
        {IN(best_splits, id, int), POSITIVE},
        {IN(best_splits, best, object), .inner = best_fields},
        {ARRAY_NAMED("splits", best_splits.splits, best_splits.split_count, &tick_item), OPTIONAL})},
    [REPLY_HISTORY] = {"history", FIELDS(
        {IN(history, name, shown_text), A_NAME},
        {LIST("games", history.games, history.game_count, &history_game_item, HISTORY_GAMES_MAX)},
        {LIST("names", history.names, history.name_count, &name_item, HISTORY_NAMES_MAX)})},
    [REPLY_REPLAYS] = {"replays", FIELDS(
        {LIST("replays", replays.replays, replays.count, &replay_item, LISTED_REPLAYS_MAX)})},
    [REPLY_REPLAY_PART] = {"replay_part", FIELDS(
        {IN(replay_part, name, shown_text), A_NAME},
        {IN(replay_part, offset, int), .max = REPLAY_BYTES_MAX},
        {IN(replay_part, data, text), .max = REPLAY_PART_BYTES},
        {IN(replay_part, last, flag)})},
    [REPLY_RATINGS] = {"ratings", FIELDS(
        {IN(ratings, round, int), NATURAL},
        {LIST("players", ratings.players, ratings.count, &rating_item, ROOM_PLAYERS_MAX)})},
    [REPLY_ANNOUNCEMENT] = {"announcement", FIELDS(
        {IN(announcement, text, shown_text), .max = CHAT_BYTES_MAX})},
    [REPLY_NOTICE] = {"notice", FIELDS(PHRASE_FIELDS(notice), {FIELD(next, phrase), OPTIONAL})},
    [REPLY_RENAMED] = {"renamed", FIELDS({IN(renamed, name, shown_text), A_NAME})},
    [REPLY_NEWS] = {"news", FIELDS(PHRASE_FIELDS(news))},
    [REPLY_FORM] = {"form", FIELDS(
        {IN(form, depth, int), .max = FORM_DEPTH_MAX},
        {IN(form, serial, int), NATURAL},
        {IN(form, title, shown_text), .max = PHRASE_BYTES_MAX},
        {IN(form, warning, shown_text), .max = PHRASE_BYTES_MAX, OPTIONAL},
        {LIST("rows", form.rows, form.row_count, &form_row_item, FORM_ROWS_MAX)},
        {IN(form, sequel, open_choice), .names = form_sequel_names, OPTIONAL})},
    [REPLY_ORGANISER] = {"organiser", FIELDS(
        {LIST("people", organiser.people, organiser.people_count, &guest_item, LISTED_PEOPLE_MAX)},
        {LIST("bans", organiser.bans, organiser.ban_count, &ban_item, BANS_MAX)},
        {IN(organiser, held, flag)},
        {IN(organiser, chat_hidden, flag)},
        {IN(organiser, trouble, shown_text), .max = sizeof(struct failure), OPTIONAL})},
    [REPLY_TOURNAMENT] = {"tournament", FIELDS(
        {IN(tournament, name, shown_text), A_NAME},
        {IN(tournament, format, shown_text), A_NAME},
        {IN(tournament, format_name, phrase), OPTIONAL},
        {IN(tournament, state, open_choice), .names = tournament_state_names,
         .fallback = TOURNAMENT_RUNNING},
        {LIST("entrants", tournament.entrants, tournament.entrant_count, &entrant_item,
              ENTRANTS_MAX)},
        {LIST("matches", tournament.matches, tournament.match_count, &match_item,
              LISTED_MATCHES_MAX)},
        {IN(tournament, match_total, int), NATURAL, OPTIONAL},
        {LIST("up_next", tournament.up_next, tournament.up_next_count, &match_item, UP_NEXT_MAX),
         OPTIONAL},
        {IN(tournament, champion, shown_text), A_NAME, OPTIONAL},
        {IN(tournament, outlook, phrase), OPTIONAL},
        {IN(tournament, takes_entries, flag), OPTIONAL},
        {IN(tournament, settings, told_settings), COMPANION(tournament.settings, tournament.game)},
        {IN(tournament, ends_in_ms, maybe_int), NATURAL, OPTIONAL},
        {ARRAY_NAMED("tie_breaks", tournament.tie_breaks, tournament.tie_break_count,
                     &phrase_item), OPTIONAL},
        {IN(tournament, held, flag), OPTIONAL},
        {IN(tournament, bronze, flag), OPTIONAL},
        {IN(tournament, key, seed), OPTIONAL})},
    [REPLY_CONSEQUENCES] = {"consequences", FIELDS(
        {IN(consequences, match, int), POSITIVE},
        {IN(consequences, winner, shown_text), A_NAME},
        {LIST("undone", consequences.undone, consequences.undone_count, &match_item,
              LISTED_MATCHES_MAX)},
        {IN(consequences, champion, shown_text), A_NAME, OPTIONAL})},
    [REPLY_OVERVIEW] = {"overview", FIELDS(
        {LIST("rooms", overview.rooms, overview.room_count, &thumbnail_item, OVERVIEW_ROOMS_MAX)},
        {IN(overview, room_total, int), NATURAL},
        {IN(overview, featured, shown_text), A_NAME, OPTIONAL},
        {IN(overview, scene, open_choice), .names = scene_names, OPTIONAL},
        {IN(overview, chat_hidden, flag), OPTIONAL})},
    [REPLY_HINT] = {"hint", FIELDS(
        {ARRAY_NAMED("cells", hint.cells, hint.cell_count, &hint_cell_item)},
        {IN(hint, spin, open_choice), .names = spin_names, .fallback = SPIN_NONE},
        {IN(hint, hold, flag)},
        {IN(hint, perfect_clear, maybe_flag), OPTIONAL},
        {ARRAY_NAMED("keys", hint.keys, hint.key_count, &action_item), OPTIONAL},
        OF_EITHER_BOARD)},
    [REPLY_GUIDE] = {"guide", FIELDS(
        {IN(guide, id, int), POSITIVE},
        {IN(guide, title, phrase)},
        {IN(guide, text, phrase), OPTIONAL},
        {LIST("notes", guide.notes, guide.note_count, &phrase_item, GUIDE_NOTES_MAX), OPTIONAL},
        {LIST("outline", guide.outline, guide.outline_count, &name_item, FIELD_HEIGHT), OPTIONAL},
        {IN(guide, page, int), NATURAL, OPTIONAL},
        {IN(guide, pages, int), NATURAL, OPTIONAL},
        {IN(guide, mistakes, int), NATURAL, OPTIONAL},
        {FIELD_NAMED("puzzle", guide.is_puzzle, flag), OPTIONAL},
        OF_EITHER_BOARD)},
    [REPLY_FUMEN] = {"fumen", FIELDS(
        {IN(fumen, id, int), POSITIVE},
        {IN(fumen, data, shown_text), .max = FUMEN_BYTES_MAX},
        {IN(fumen, cropped, flag), OPTIONAL})},
};
// clang-format on

void hint_cells_of(struct piece piece, struct hint_cell cells[SHAPE_CELLS])
{
    for (int i = 0; i < SHAPE_CELLS; i++) {
        const struct offset cell = shape_cells(piece.shape)[i];
        cells[i] = (struct hint_cell){piece.x + cell.x, piece.y + cell.y};
    }
}

struct words reply_words(const struct reply *reply)
{
    const bool is_known = reply->error.phrase.sentence != SAY_NOTHING;
    return phrase_words(is_known ? reply->error.phrase : PHRASE(verbatim, reply->error.message));
}

bool reply_refuses(const struct reply *reply, enum request_type request)
{
    const char *named = reply->error.request;
    return named && strcmp(named, request_type_name(request)) == 0;
}

const struct player_info *room_info_player(const struct room_info *room, int32_t id)
{
    for (int i = 0; i < room->player_count; i++) {
        if (room->players[i].id == id) {
            return &room->players[i];
        }
    }
    return NULL;
}

enum decoding reply_decode(const char *line, size_t length, struct reply *reply,
                           struct failure *why)
{
    memset(reply, 0, sizeof *reply);
    return schema_decode(forms, line, length, &reply->type, reply, &reply->memory, why);
}

void reply_free(struct reply *reply)
{
    message_memory_free(&reply->memory);
}

void reply_encode(const struct reply *reply, struct buffer *out)
{
    schema_encode(&forms[reply->type], reply, out);
}
