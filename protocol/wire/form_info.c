#include "protocol/wire/form_info.h"

#include "common/phrase.h"

const char *const form_press_names[] = {"enter", "less", "more", "back", NULL};
const char *const form_sequel_names[] = {"none", "bracket", "stop", NULL};
static const char *const row_kind_names[] = {"note", "entry", "button", "choice",
                                             "yes",  "fumen", NULL};

// clang-format off
#define OWNER struct form_row
const struct field form_row_item = OBJECT(
    {FIELD(id, int), NATURAL},
    {FIELD(kind, open_choice), .names = row_kind_names, .fallback = ROW_ENTRY},
    {FIELD(label, shown_text), .max = PHRASE_BYTES_MAX},
    {FIELD(value, shown_text), .max = PHRASE_BYTES_MAX, OPTIONAL},
    {FIELD(help, shown_text), .max = PHRASE_BYTES_MAX, OPTIONAL},
    {FIELD(asks, shown_text), .max = PHRASE_BYTES_MAX, OPTIONAL});
// clang-format on
