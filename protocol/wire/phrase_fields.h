/* A phrase in JSON: its `reason`, its `args`, which of those are `english_args`, and in
 * `message` its words. */
#ifndef PROTOCOL_WIRE_PHRASE_FIELDS_H
#define PROTOCOL_WIRE_PHRASE_FIELDS_H

#include "common/phrase.h"
#include "protocol/schema/schema.h"

/* Each is for the whole struct phrase, and they are read in this order. A reason from a later
 * release reads as its message, verbatim. */
extern const struct codec codec_reason, codec_args, codec_english_args, codec_message;

/* A struct phrase as an object of those. An optional one that says nothing is not written. */
extern const struct codec codec_phrase;

/* Rows for a table of fields. */
// clang-format off
#define REASON_FIELDS(member) \
    {FIELD_NAMED("reason", member, reason), OPTIONAL}, {FIELD_NAMED("args", member, args), OPTIONAL}, \
    {FIELD_NAMED("english_args", member, english_args), OPTIONAL}
#define PHRASE_FIELDS(member) REASON_FIELDS(member), {FIELD_NAMED("message", member, message)}
// clang-format on

#endif
