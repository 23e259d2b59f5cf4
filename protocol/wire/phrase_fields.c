#include "protocol/wire/phrase_fields.h"

#include "protocol/schema/json.h"

static const struct field text_item = {.codec = &codec_shown_text, .max = PHRASE_BYTES_MAX};

static bool read_reason(struct reading in)
{
    return codec_open_choice.read(reading_part(in, &(struct field){.names = sentence_reasons},
                                               in.item, &((struct phrase *)in.place)->sentence));
}

static cJSON *write_reason(const struct field *field, const void *place)
{
    (void)field;
    const enum sentence sentence = ((const struct phrase *)place)->sentence;
    return sentence ? cJSON_CreateStringReference(sentence_reasons[sentence]) : NULL;
}

static bool read_args(struct reading in)
{
    struct phrase *phrase = in.place;
    const char *args[PHRASE_ARGS_MAX + 1] = {0};
    bool valid = cJSON_IsArray(in.item) || FAIL(in.why, "must be a list");
    for (int i = 0; valid && i < min_int(cJSON_GetArraySize(in.item), PHRASE_ARGS_MAX); i++) {
        valid = codec_shown_text.read(
            reading_part(in, &text_item, cJSON_GetArrayItem(in.item, i), &args[i]));
    }
    *phrase = phrase_make(phrase->sentence, args);
    return valid;
}

static cJSON *write_args(const struct field *field, const void *place)
{
    (void)field;
    const struct phrase *phrase = place;
    cJSON *args = phrase->arg_count > 0 ? cJSON_CreateArray() : NULL;
    for (int i = 0; i < phrase->arg_count; i++) {
        cJSON_AddItemToArray(args, cJSON_CreateStringReference(phrase_arg(phrase, i)));
    }
    return args;
}

static const struct field arg_bits = {.max = (1 << PHRASE_ARGS_MAX) - 1};

static bool read_english_args(struct reading in)
{
    return codec_int.read(
        reading_part(in, &arg_bits, in.item, &((struct phrase *)in.place)->english_args));
}

static cJSON *write_english_args(const struct field *field, const void *place)
{
    (void)field;
    const int32_t bits = ((const struct phrase *)place)->english_args;
    return bits ? json_int(bits) : NULL;
}

static bool read_message(struct reading in)
{
    struct phrase *phrase = in.place;
    const char *message = NULL;
    const bool valid = codec_shown_text.read(reading_part(in, &text_item, in.item, &message));
    if (valid && phrase->sentence == SAY_NOTHING) {
        *phrase = PHRASE(verbatim, message);
    }
    return valid;
}

static cJSON *write_message(const struct field *field, const void *place)
{
    (void)field;
    return cJSON_CreateString(phrase_words(*(const struct phrase *)place).text);
}

const struct codec codec_reason = {read_reason, write_reason};
const struct codec codec_args = {read_args, write_args};
const struct codec codec_english_args = {read_english_args, write_english_args};
const struct codec codec_message = {read_message, write_message};

struct lone_phrase {
    struct phrase phrase;
};

#define OWNER struct lone_phrase
static const struct field phrase_object = OBJECT(PHRASE_FIELDS(phrase));

static bool read_phrase(struct reading in)
{
    return codec_object.read(reading_part(in, &phrase_object, in.item, in.place));
}

static cJSON *write_phrase(const struct field *field, const void *place)
{
    const bool absent = field->optional && ((const struct phrase *)place)->sentence == SAY_NOTHING;
    return absent ? NULL : codec_object.write(&phrase_object, place);
}

const struct codec codec_phrase = {read_phrase, write_phrase};
