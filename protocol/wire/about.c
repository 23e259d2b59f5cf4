#include "protocol/wire/about.h"

#include <stdio.h>

#include "common/lessons.h"
#include "common/limits.h"
#include "common/phrase.h"
#include "common/settings.h"
#include "common/shape.h"
#include "common/util/qr_code.h"
#include "common/version.h"
#include "protocol/schema/game_codecs.h"
#include "protocol/schema/json.h"
#include "protocol/schema/setting_text.h"
#include "protocol/wire/room_link.h"
#include "protocol/wire/ssh_command.h"

static cJSON *describe_qr_code(const char *text)
{
    struct qr_code code;
    cJSON *rows = cJSON_CreateArray();
    qr_code_make(text, &code);
    for (int row = 0; row < code.size; row++) {
        char digits[QR_CODE_SIZE_MAX + 1] = "";
        for (int column = 0; column < code.size; column++) {
            digits[column] = code.dark[row][column] ? '1' : '0';
        }
        cJSON_AddItemToArray(rows, cJSON_CreateString(digits));
    }
    return rows;
}

static cJSON *describe_invitations(const struct about *about)
{
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < about->address_count; i++) {
        const bool is_given = i == 0 && about->url;
        const struct words url =
            room_link(is_given ? about->url : FORMAT("http://%s", about->addresses[i]),
                      about->room ? about->room : "");
        cJSON *invitation = cJSON_CreateObject();
        json_add(invitation, "url", cJSON_CreateString(url.text));
        json_add(invitation, "address", cJSON_CreateString(about->addresses[i]));
        if (about->ssh_port > 0) {
            json_add(invitation, "ssh",
                     cJSON_CreateString(ssh_command(about->addresses[i], about->ssh_port).text));
        }
        json_add(invitation, "qr", describe_qr_code(url.text));
        cJSON_AddItemToArray(list, invitation);
    }
    return list;
}

static cJSON *describe_settings(void)
{
    static const char *const type_names[] = {
        [SETTING_TYPE_CHOICE] = "choice", [SETTING_TYPE_NUMBER] = "number",
        [SETTING_TYPE_FLAG] = "flag",     [SETTING_TYPE_SEED] = "seed",
        [SETTING_TYPE_FUMEN] = "fumen",   [SETTING_TYPE_PIECES] = "pieces",
    };
    cJSON *list = cJSON_CreateArray();
    for (const struct setting *row = setting_table; row < setting_table + SETTING_COUNT; row++) {
        cJSON *setting = cJSON_CreateObject();
        json_add(setting, "name", cJSON_CreateString(row->name));
        json_add(setting, "label", cJSON_CreateString(row->label));
        json_add(setting, "type", cJSON_CreateString(type_names[row->type]));
        if (row->choices) {
            json_add(setting, "choices", cJSON_CreateStringArray(row->choices, row->max + 1));
        }
        json_add(setting, "min", json_int(row->min));
        json_add(setting, "max",
                 json_int(row->type == SETTING_TYPE_FUMEN ? SETTING_BOARD_BYTES_MAX : row->max));
        json_add(setting, "step", json_int(row->step));
        if (setting_is_house_rule((enum setting_id)(row - setting_table))) {
            json_add(setting, "house_rule", cJSON_CreateTrue());
        }
        cJSON_AddItemToArray(list, setting);
    }
    return list;
}

static cJSON *describe_offered_settings(enum mode mode)
{
    cJSON *names = cJSON_CreateArray();
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (settings_offer(&(struct settings){.mode = mode}, id)) {
            cJSON_AddItemToArray(names, cJSON_CreateString(setting_table[id].name));
        }
    }
    return names;
}

static cJSON *describe_modes(void)
{
    cJSON *modes = cJSON_CreateObject();
    for (enum mode mode = 0; mode < MODE_COUNT; mode++) {
        cJSON *traits = cJSON_CreateObject();
        json_add(traits, "battle", cJSON_CreateBool(mode_table[mode].battle));
        json_add(traits, "ranked_by_time", cJSON_CreateBool(mode_table[mode].ranked_by_time));
        json_add(traits, "goal_lines", json_int(mode_table[mode].goal_lines));
        json_add(traits, "goal_ticks", json_int(mode_table[mode].goal_ticks));
        json_add(traits, "practice", cJSON_CreateBool(mode_table[mode].practice));
        json_add(traits, "party", cJSON_CreateBool(mode_table[mode].party));
        json_add(traits, "has_boss", cJSON_CreateBool(mode_table[mode].has_boss));
        json_add(traits, "digs", cJSON_CreateBool(mode_table[mode].digs));
        json_add(
            traits, "goals",
            cJSON_CreateIntArray(mode_table[mode].goals, mode_offers_goals(mode) ? MODE_GOALS : 0));
        json_add(traits, "settings", describe_offered_settings(mode));
        json_add(modes, mode_names[mode], traits);
    }
    return modes;
}

static cJSON *describe_rules(void)
{
    cJSON *sets = cJSON_CreateObject();
    for (enum rules rules = 0; rules < RULES_COUNT; rules++) {
        cJSON *traits = cJSON_CreateObject();
        cJSON *fixed = cJSON_CreateArray();
        const struct settings preset = {.rules = rules, .mode = MODE_VERSUS};
        for (enum setting_id id = SETTING_PREVIEWS; id < SETTING_COUNT; id++) {
            json_add(traits, setting_table[id].name, setting_json(id, &preset));
            if (!settings_offer(&preset, id)) {
                cJSON_AddItemToArray(fixed, cJSON_CreateString(setting_table[id].name));
            }
        }
        json_add(traits, "fixed", fixed);
        json_add(traits, "deals_any_turn", cJSON_CreateBool(rules_table[rules].deals_any_turn));
        json_add(sets, rules_names[rules], traits);
    }
    return sets;
}

static cJSON *describe_shapes(void)
{
    cJSON *shapes = cJSON_CreateObject();
    for (int i = 0; i < KIND_COUNT * SHAPE_TURNS; i++) {
        const struct shape shape = {(uint8_t)(i / SHAPE_TURNS), (uint8_t)(i % SHAPE_TURNS)};
        cJSON *cells = cJSON_CreateArray();
        for (int cell = 0; cell < SHAPE_CELLS; cell++) {
            const struct offset at = shape_cells(shape)[cell];
            cJSON_AddItemToArray(cells, cJSON_CreateIntArray((const int[]){at.x, at.y}, 2));
        }
        json_add(shapes, shape_name(shape), cells);
    }
    return shapes;
}

static cJSON *describe_sentences(void)
{
    cJSON *sentences = cJSON_CreateObject();
    for (enum sentence sentence = SAY_NOTHING + 1; sentence < SENTENCE_COUNT; sentence++) {
        const char *const forms[] = {sentence_texts[sentence], sentence_plurals[sentence]};
        json_add(sentences, sentence_reasons[sentence],
                 cJSON_CreateStringArray(forms, forms[1] ? 2 : 1));
    }
    return sentences;
}

static cJSON *describe_lessons(void)
{
    cJSON *lessons = cJSON_CreateObject();
    for (int i = 0; i < LESSON_COUNT; i++) {
        json_add(lessons, lesson_offers[i].name,
                 cJSON_CreateString(sentence_reasons[lesson_offers[i].about]));
    }
    return lessons;
}

void about_encode(const struct about *about, struct buffer *out)
{
    cJSON *object = cJSON_CreateObject();
    json_add(object, "server", cJSON_CreateString(about->server));
    json_add(object, "version", cJSON_CreateString(LINEFALL_VERSION));
    json_add(object, "locked", cJSON_CreateBool(about->locked));
    json_add(object, "invitations", describe_invitations(about));
    json_add(object, "settings", describe_settings());
    json_add(object, "modes", describe_modes());
    json_add(object, "rules", describe_rules());
    json_add(object, "shapes", describe_shapes());
    json_add(object, "lessons", describe_lessons());
    json_add(object, "sentences", describe_sentences());
    json_add(object, "bot_levels", json_int(BOT_LEVEL_MAX));
    json_print_and_delete(object, out);
}
