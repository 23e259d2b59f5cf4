/* Records one round. Commands go to disk in batches as it runs, so a long round costs no more
 * memory than a short one. Every function does nothing with a NULL recording. */
#ifndef SERVER_RECORDS_RECORDER_H
#define SERVER_RECORDS_RECORDER_H

#include "common/game/match.h"
#include "server/archive/archive.h"

struct recording;

/* `room_key` is OPEN_ROOM unless the room is locked. Returns NULL if there is no archive or it is
 * to hold no replays. */
struct recording *recording_begin(struct archive *archive, const struct setup *setup,
                                  const char *room, int32_t round, uint64_t room_key);

/* The replay's name, or NULL if it cannot be written. After recording_finish() it lasts until the
 * loop next turns. */
const char *recording_name(const struct recording *recording);

/* For each command that had an effect. */
void recording_add(struct recording *recording, int32_t tick, struct command command);

/* The match must be over. The recording frees itself once it is on disk. */
void recording_finish(struct recording *recording, const struct match *match,
                      const struct result *result);

/* In place of recording_finish(): leaves no replay, and frees the recording likewise. */
void recording_discard(struct recording *recording);

#endif
