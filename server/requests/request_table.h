/* Each request, with its handler, who may send it and when, and its cost: see dispatch.c. Define
 * SERVE() and include this. */
#ifdef SERVE

/* hello.c: getting on to the server, and under what name */
SERVE(HELLO, handle_hello, NEED_NOTHING, CHEAP)
SERVE(RENAME, handle_rename, NEED_IN_ORDER, VERY_COSTLY)

/* entry.c: finding rooms, and getting into them */
SERVE(PING, handle_ping, NEED_NOTHING, PROMPT)
SERVE(LIST_ROOMS, handle_list_rooms, NEED_NOTHING, VERY_COSTLY)
SERVE(JOIN, handle_join, NEED_NOTHING, COSTLY)
SERVE(LEAVE, handle_leave, NEED_NOTHING, CHEAP)
SERVE(WARM_UP, handle_warm_up, NEED_NOTHING, COSTLY)
SERVE(OVERVIEW, handle_overview, NEED_NOTHING, VERY_COSTLY)

/* member.c: what anyone in a room may do */
SERVE(INPUT, handle_input, NEED_NOTHING, PROMPT)
SERVE(SEEN, handle_seen, NEED_NOTHING, PROMPT)
SERVE(TARGET, handle_target, NEED_PLAYER, PROMPT)
SERVE(WATCH, handle_watch, NEED_ROOM, COSTLY)
SERVE(READY, handle_ready, NEED_PLAYER, COSTLY)
SERVE(CHAT, handle_chat, NEED_ROOM, CHEAP)
SERVE(SEAT, handle_seat, NEED_WAITING | NEED_NO_MATCH, COSTLY)
SERVE(PLAYBACK, handle_playback, NEED_ROOM, COSTLY)

/* owner.c: running a room. The organiser may do all that its owner may. */
SERVE(CONFIGURE, handle_configure, NEED_OWNER | NEED_NO_MATCH | NEED_WAITING, COSTLY)
SERVE(START, handle_start, NEED_OWNER | NEED_WAITING, VERY_COSTLY)
SERVE(ABORT, handle_abort, NEED_OWNER, VERY_COSTLY)
SERVE(PAUSE, handle_pause, NEED_OWNER | NEED_NO_MATCH, COSTLY)
SERVE(KICK, handle_kick, NEED_OWNER, CHEAP)
SERVE(ARRANGE_TEAMS, handle_arrange_teams, NEED_OWNER | NEED_WAITING, COSTLY)

/* practice.c */
SERVE(PLAY_ON, handle_play_on, NEED_NOTHING, COSTLY)
SERVE(UNDO, handle_undo, NEED_PLAYER, PROMPT)
SERVE(HINT, handle_hint, NEED_PLAYER, VERY_COSTLY)
SERVE(GET_FUMEN, handle_get_fumen, NEED_ROOM | NEED_IN_ORDER, COSTLY)

/* bots.c */
SERVE(ADD_BOT, handle_add_bot, NEED_OWNER | NEED_NO_MATCH, COSTLY)
SERVE(REMOVE_BOTS, handle_remove_bots, NEED_OWNER | NEED_NO_MATCH, COSTLY)

/* archive.c: questions for the disk */
SERVE(REVIEW, handle_review, NEED_IN_ORDER, VERY_COSTLY)
SERVE(PUZZLE, handle_puzzle, NEED_IN_ORDER, VERY_COSTLY)
SERVE(LIST_STANDINGS, handle_list_standings, NEED_IN_ORDER, VERY_COSTLY)
SERVE(LIST_TOURNAMENTS, handle_list_tournaments, NEED_IN_ORDER, VERY_COSTLY)
SERVE(LIST_REPLAYS, handle_list_replays, NEED_IN_ORDER, VERY_COSTLY)
SERVE(GET_HISTORY, handle_get_history, NEED_IN_ORDER, VERY_COSTLY)
SERVE(GET_REPLAY, handle_get_replay, NEED_IN_ORDER, CHEAP)
SERVE(REMOVE_NAME, handle_remove_name, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(EXPORT, handle_export, NEED_ORGANISER | NEED_IN_ORDER, VERY_COSTLY)

/* club_members.c: one name on many devices */
SERVE(CLAIM, handle_claim, NEED_IN_ORDER, VERY_COSTLY)
SERVE(SET_PIN, handle_set_pin, NEED_IN_ORDER, VERY_COSTLY)
SERVE(GET_DEVICE_CODE, handle_get_device_code, NEED_NOTHING, COSTLY)
SERVE(RECOGNISE, handle_recognise, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(RENAME_MEMBER, handle_rename_member, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(MERGE_MEMBERS, handle_merge_members, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)

/* sign_in.c: the organiser in a browser */
SERVE(GET_SIGN_IN_CODE, handle_get_sign_in_code, NEED_ORGANISER, COSTLY)
SERVE(SIGN_IN, handle_sign_in, NEED_IN_ORDER, VERY_COSTLY)
SERVE(REVOKE_SIGN_INS, handle_revoke_sign_ins, NEED_ORGANISER, COSTLY)

/* form.c */
SERVE(FORM, handle_form, NEED_IN_ORDER, COSTLY)

/* organiser.c */
SERVE(GET_ORGANISER, handle_get_organiser, NEED_ORGANISER, COSTLY)
SERVE(ANNOUNCE, handle_announce, NEED_ORGANISER, COSTLY)
SERVE(MUTE, handle_mute, NEED_ORGANISER, COSTLY)
SERVE(BAN, handle_ban, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(UNBAN, handle_unban, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(HOLD, handle_hold, NEED_ORGANISER, COSTLY)
SERVE(HIDE_CHAT, handle_hide_chat, NEED_ORGANISER, COSTLY)
SERVE(KEEP_ROOM, handle_keep_room, NEED_ORGANISER | NEED_NO_MATCH | NEED_IN_ORDER, COSTLY)
SERVE(RELEASE_NAME, handle_release_name, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(STOP_SERVER, handle_stop_server, NEED_ORGANISER, COSTLY)

/* tournament.c */
SERVE(GET_TOURNAMENT, handle_get_tournament, NEED_IN_ORDER, VERY_COSTLY)
SERVE(TOURNAMENT_CREATE, handle_tournament_create, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(TOURNAMENT_ENTER, handle_tournament_enter, NEED_IN_ORDER, VERY_COSTLY)
SERVE(TOURNAMENT_ADD_BOTS, handle_tournament_add_bots, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(TOURNAMENT_REMOVE, handle_tournament_remove, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(TOURNAMENT_START, handle_tournament_start, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(TOURNAMENT_REPORT, handle_tournament_report, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(TOURNAMENT_FORFEIT, handle_tournament_forfeit, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(TOURNAMENT_ENTRIES, handle_tournament_entries, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(NEW_SEASON, handle_new_season, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)
SERVE(TOURNAMENT_CANCEL, handle_tournament_cancel, NEED_ORGANISER | NEED_IN_ORDER, COSTLY)

#undef SERVE
#endif
