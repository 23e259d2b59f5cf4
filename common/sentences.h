/* The catalogue: all that the server says to people, as whole sentences. {0} to {3} stand for a
 * sentence's values. A reason is its name on the wire, so a released one keeps its meaning.
 *
 * Whoever includes this defines SENTENCE(reason, text), and REFUSAL(reason, error code, text). */
#ifdef SENTENCE
// clang-format off
SENTENCE(verbatim, "{0}") /* such as a name, or a sentence from a later release */

/* Refusals: connections */
REFUSAL(bad_message, BAD_MESSAGE, "The server cannot read that: {0}.")
REFUSAL(hello_first, BAD_MESSAGE, "The first message must be hello.")
REFUSAL(not_text, BAD_MESSAGE, "A message must be text, not binary.")
REFUSAL(reserved_bit, BAD_MESSAGE, "A frame may not have a reserved bit set.")
REFUSAL(bad_identity, BAD_MESSAGE, "An identity must have {0} to {1} characters.")
REFUSAL(too_long, TOO_LONG, "A line may have at most {0} bytes.")
REFUSAL(bad_protocol, BAD_PROTOCOL, "This server speaks protocol 1 to {0}, not {1}.")
REFUSAL(server_full, SERVER_FULL, "The server is full: it takes {0} connections.")
REFUSAL(address_full, SERVER_FULL, "Your address has {0} connections, which is the limit.")
REFUSAL(no_hello, TIMEOUT, "The server gave up, as no hello came within {0} s.")
REFUSAL(gave_way, TIMEOUT, "There was no hello, and the server is full.")
REFUSAL(silent, TIMEOUT, "The server gave up, as nothing came for {0} s.")
REFUSAL(late_hello, TIMEOUT, "This hello came late, and a newer connection has the seat.")
REFUSAL(name_is_owned, TIMEOUT, "This name turns out to be somebody else's.")
REFUSAL(replaced, REPLACED,
    "Another connection has taken over this seat.")
REFUSAL(shutdown, SHUTDOWN, "The server is shutting down.")
REFUSAL(shutdown_keeps_seats, SHUTDOWN,
    "The server is shutting down. Seats are kept for ten minutes.")
REFUSAL(needs_password, BAD_PASSWORD, "This server needs a password. Ask the host for it.")
REFUSAL(wrong_password, BAD_PASSWORD, "That is the wrong password. Ask the host for it.")
REFUSAL(banned, BANNED, "The organiser has banned you from this server.")
REFUSAL(shut_out, BANNED,
    "The organiser has banned this address, because of somebody else. Ask them to lift it: your "
    "name and any place in a tournament are kept.")
REFUSAL(hello_twice, NOT_ALLOWED, "This connection has said hello already.")
REFUSAL(wrong_key, NOT_ALLOWED, "That is not this server's organiser key.")

/* Refusals: any request */
REFUSAL(unknown_type, UNKNOWN_TYPE, "This server cannot do that. It may be an older version.")
REFUSAL(bad_field, BAD_FIELD, "That cannot be used for {0}: {1}.")
REFUSAL(bad_name, BAD_NAME, "That cannot be used: {0}.")
REFUSAL(bad_text, BAD_FIELD, "That cannot be sent: {0}.")
REFUSAL(organiser_only, NOT_ALLOWED, "Only the organiser may do that.")
REFUSAL(not_your_room, NOT_ALLOWED, "Only the organiser may do that in another room.")
REFUSAL(no_such_room, NOT_ALLOWED, "There is no such room.")
REFUSAL(room_first, NOT_ALLOWED, "You have to join a room first.")
REFUSAL(owner_only, NOT_ALLOWED, "Only the room's owner may do that.")
REFUSAL(player_only, NOT_ALLOWED, "Only a player may do that.")
REFUSAL(in_match, NOT_ALLOWED, "That cannot be done in a tournament's match.")
REFUSAL(in_series, NOT_ALLOWED, "That has to wait until the series is over.")

/* Refusals: rooms */
REFUSAL(room_needs_password, BAD_PASSWORD, "{0} needs a password.")
REFUSAL(wrong_room_password, BAD_PASSWORD, "That is the wrong password for {0}.")
REFUSAL(still_kicked, NOT_ALLOWED, "You were removed from {0}. Wait a minute.")
REFUSAL(seats_reserved, ROOM_FULL, "{0} is for {1} and {2}. You can still watch.")
REFUSAL(room_full, ROOM_FULL, "{0} is full (limit {1}). You can still watch.")
REFUSAL(replay_server, NOT_ALLOWED, "This server shows a replay, so you can only watch.")
REFUSAL(too_many_rooms, NOT_ALLOWED,
    "Your address has {0} rooms open, which is the limit. Join one of them.")
REFUSAL(not_in_round, BAD_FIELD, "That must be a player in this round.")
REFUSAL(not_seated, BAD_FIELD, "That must be a player in this room.")
REFUSAL(muted, NOT_ALLOWED, "The organiser has muted you.")
REFUSAL(chat_too_fast, TOO_FAST, "You can send at most {0} lines in {1} s.")
REFUSAL(owner_seats_others, NOT_ALLOWED, "Only the room's owner sets handicaps and others' teams.")
REFUSAL(no_such_team, BAD_FIELD, "This room has no team {0}.")
REFUSAL(no_teams, NOT_ALLOWED, "This room has no teams.")
REFUSAL(settings_kept, NOT_ALLOWED, "The organiser keeps this room's settings.")
REFUSAL(limit_too_low, NOT_ALLOWED, "The limit cannot be under the {0} players who are here.")
REFUSAL(start_held, NOT_ALLOWED, "The organiser is holding the start.")
REFUSAL(sides_not_ready, NOT_ALLOWED, "At least two sides must be ready first.")
REFUSAL(nobody_ready, NOT_ALLOWED, "Somebody must be ready first.")
REFUSAL(nothing_to_abort, NOT_ALLOWED, "There is nothing to call off, as nothing is under way.")
REFUSAL(no_round, NOT_ALLOWED, "No round is running.")
REFUSAL(others_playing, NOT_ALLOWED, "You cannot pause while other people are in this round.")
REFUSAL(nobody_to_kick, BAD_FIELD, "That must be someone else in this room.")
REFUSAL(kicks_organiser, NOT_ALLOWED, "{0} is the organiser.")
REFUSAL(kicks_entrant, NOT_ALLOWED, "{0} is playing this match.")
REFUSAL(kicks_opponent, NOT_ALLOWED, "{0} is your opponent in a rated round.")
REFUSAL(too_few_seats, ROOM_FULL, "The room has {0} free seats.")
REFUSAL(too_many_bots, ROOM_FULL, "The server runs at most {0} bots.")
REFUSAL(too_many_outside_bots, ROOM_FULL, "The server runs at most {0} outside bots.")
REFUSAL(level_or_name, BAD_FIELD, "A bot needs either a level or a name.")
REFUSAL(no_such_bot, BAD_FIELD, "This server offers no bot named {0}.")
REFUSAL(outside_bot_rules, NOT_ALLOWED, "Outside bots play only modern rules.")

/* Refusals: practice, side boards and records */
REFUSAL(board_too_high, BAD_FIELD,
    "The board has no room for a piece: its stack covers where pieces appear.")
REFUSAL(practice_only, NOT_ALLOWED, "That is for practice only.")
REFUSAL(no_board, NOT_ALLOWED, "You have no board in play.")
REFUSAL(undo_limit, NOT_ALLOWED, "Only the last {0} pieces are kept.")
REFUSAL(nothing_to_undo, NOT_ALLOWED, "There is nothing to take back.")
REFUSAL(placements_need_replay, NOT_ALLOWED,
    "Placements come only from a server that shows a replay.")
REFUSAL(fumen_too_long, UNAVAILABLE,
    "This fumen is over {0} KiB: linefall-server --fumen prints it.")
REFUSAL(round_to_play, NOT_ALLOWED, "You have a round to play.")
REFUSAL(too_many_reviews, NOT_ALLOWED, "{0} people are reviewing already. Try again soon.")
REFUSAL(no_replay_shown, NOT_ALLOWED, "There is no replay on show.")
REFUSAL(step_back_first, NOT_ALLOWED, "This board has no room for a piece. Step back first.")
REFUSAL(not_in_replay, BAD_FIELD, "Nobody in this replay has the id {0}.")
REFUSAL(no_such_replay, UNAVAILABLE, "There is no replay named {0}.")
REFUSAL(no_archive, UNAVAILABLE, "This server keeps no standings or replays.")
REFUSAL(unavailable, UNAVAILABLE, "That cannot be done now: {0}.")
REFUSAL(disk_silent, UNAVAILABLE, "The disk does not answer.")
REFUSAL(disk_trouble, UNAVAILABLE, "{0}")

/* Refusals: the organiser */
REFUSAL(not_a_guest, BAD_FIELD, "That must be a guest.")
REFUSAL(too_many_bans, NOT_ALLOWED, "There can be at most {0} bans.")
REFUSAL(address_unknown, NOT_ALLOWED, "The address of {0} is not known until they connect.")
REFUSAL(no_such_ban, BAD_FIELD, "There is no ban with that number.")
REFUSAL(too_many_mutes, NOT_ALLOWED, "At most {0} people can be muted.")
REFUSAL(too_many_kept, NOT_ALLOWED, "At most {0} rooms can be kept.")
REFUSAL(name_not_held, BAD_FIELD, "That name has no standings, and nobody has it.")
REFUSAL(name_not_recorded, BAD_FIELD, "{0} has no standings or history.")

/* Refusals: tournaments */
REFUSAL(no_tournament, NOT_ALLOWED, "There is no tournament.")
REFUSAL(not_started, NOT_ALLOWED, "{0} has not started.")
REFUSAL(started, NOT_ALLOWED, "{0} has started already.")
REFUSAL(over, NOT_ALLOWED, "{0} is over.")
REFUSAL(one_tournament, NOT_ALLOWED, "{0} is on, and a server runs one tournament at a time.")
REFUSAL(tournament_replaced, NOT_ALLOWED, "Another tournament has taken the place of that one.")
REFUSAL(entry_needs_identity, NOT_ALLOWED,
    "Only a client that has an identity can enter a tournament.")
REFUSAL(entries_closed, NOT_ALLOWED, "{0} has started, and takes no more entries.")
REFUSAL(tournament_full, NOT_ALLOWED, "{0} is full: it takes {1}.")
REFUSAL(too_few_places, NOT_ALLOWED, "{0} has {1} places left.")
REFUSAL(no_entrants, NOT_ALLOWED, "At least {0} entrants are needed, and there are none.")
REFUSAL(one_entrant, NOT_ALLOWED, "At least {0} entrants are needed, and there is one.")
REFUSAL(not_due, NOT_ALLOWED, "Match {0} is not due.")
REFUSAL(no_arena, NOT_ALLOWED, "No arena is open.")
REFUSAL(cannot_pair, NOT_ALLOWED, "Those two cannot be paired.")
REFUSAL(practice_match, NOT_ALLOWED, "Practice never ends, so it cannot decide a match.")
REFUSAL(match_needs_two, NOT_ALLOWED, "A match needs room for two players, and no teams.")
REFUSAL(no_such_match, BAD_FIELD, "There is no match {0}.")
REFUSAL(not_entered, BAD_FIELD, "{0} has not entered.")
REFUSAL(not_in_match, BAD_FIELD, "{0} is not in match {1}.")
REFUSAL(match_restarted, BAD_FIELD, "Match {0} has been started afresh.")
REFUSAL(opponent_changed, BAD_FIELD, "{0} is no longer in match {1}.")

/* Notices */
SENTENCE(kicked, "You were kicked from {0}. You can come back in a minute.")
SENTENCE(room_gone, "{0} closed while you were away.")
SENTENCE(room_is_open, "{0} was here already, and has no password. Anyone can come in.")
SENTENCE(seat_lost, "Your seat in {0} was not kept, so your wins start again.")
SENTENCE(restarted, "The server restarted. {0} has kept its settings and score.")
SENTENCE(cancelled, "The organiser has cancelled {0}.")
// clang-format on
#undef SENTENCE
#undef REFUSAL
#endif
