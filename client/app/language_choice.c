#include "client/app/language_choice.h"

#include <stdlib.h>

#include "common/language.h"
#include "common/locale_variables.h"
#include "common/util/text.h"

static const char *usual_wishes(const struct options *options)
{
    const char *wishes = options->language;
    for (int i = 0; i < LOCALE_VARIABLE_COUNT && !(wishes && *wishes); i++) {
        wishes = getenv(locale_variables[i]);
    }
    return wishes ? wishes : "";
}

/* A language's own name shows its script. All but English have letters beyond ASCII. */
static bool can_be_drawn(const struct language *language, int32_t last_character)
{
    int32_t needed = language == languages ? 0 : 0xFF;
    for (const char *name = language->name; *name;) {
        needed = max_int(needed, text_next(&name));
    }
    return needed <= last_character;
}

void app_choose_language(struct app *app, const char *tag)
{
    const struct language *language = language_find(*tag ? tag : usual_wishes(app->options));
    const bool is_drawn = can_be_drawn(language, app->last_character);
    language_use(is_drawn ? language : languages);
    if (!is_drawn) {
        app_remark(app,
                   "This terminal cannot draw the language %s, so the game is in English. Try one "
                   "with UTF-8.",
                   language->tag);
    }
}
