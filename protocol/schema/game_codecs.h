/* How the game's own vocabulary is written in JSON, for messages and replays alike. */
#ifndef PROTOCOL_SCHEMA_GAME_CODECS_H
#define PROTOCOL_SCHEMA_GAME_CODECS_H

#include "common/settings.h"
#include "protocol/schema/schema.h"

extern const struct codec codec_shape;          /* struct shape */
extern const struct codec codec_seed;           /* uint64_t, as a decimal string */
extern const struct codec codec_settings_patch; /* struct settings_patch */
extern const struct codec codec_settings; /* struct settings; what is missing has its default */

/* Items of lists. */
extern const struct field id_item;    /* int32_t */
extern const struct field tick_item;  /* int32_t */
extern const struct field shape_item; /* struct shape */
extern const struct field name_item;  /* const char * */

/* struct settings as a server tells them, which may be of a later release. Its companion is a
 * struct game_names. */
extern const struct codec codec_told_settings;

/* The value in force of a setting that is not text. NULL for an optional one that is 0. */
cJSON *setting_json(enum setting_id id, const struct settings *settings);

#endif
