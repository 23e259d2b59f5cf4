#include "server/forms/form.h"

#include <assert.h>
#include <string.h>

#include "common/name.h"
#include "common/util/hash.h"
#include "common/util/text.h"
#include "protocol/schema/setting_text.h"

/* NULL for a phrase that says nothing. */
static const char *keep_words(struct form *form, struct phrase phrase)
{
    if (phrase.sentence == SAY_NOTHING) {
        return NULL;
    }
    const char *wish = form->request->form.language;
    language_use(language_find(wish ? wish : ""));
    const struct words words = phrase_words(phrase);
    language_use(languages); /* as all else that the server says is in English */
    const size_t size = strlen(words.text) + 1;
    return size > 1 ? memcpy(message_memory_alloc(&form->memory, size, 1), words.text, size) : NULL;
}

static struct open_forms *open_forms(const struct form *form)
{
    return form->person->forms;
}

bool form_is_full(const struct form *form)
{
    return form->rows.length >= FORM_ROWS_MAX * sizeof(struct form_row);
}

/* A row's id is made with its form's serial, so that a press which comes late finds no row. */
bool form_add(struct form *form, struct row row)
{
    row.kind = row.kind == ROW_NOTE && (row.sends || row.opens) ? ROW_BUTTON : row.kind;
    struct form_row added = {.kind = row.kind,
                             .label = keep_words(form, row.label),
                             .value = keep_words(form, row.value),
                             .help = keep_words(form, row.help),
                             .asks = keep_words(form, row.asks)};
    const uint64_t key = row.key ? row.key : hash_text(HASH_START, added.label ? added.label : "");
    added.id = (int32_t)((key + (uint64_t)form->about.serial * HASH_START) % INT32_MAX) + 1;
    if (!form_is_full(form)) {
        buffer_append(&form->rows, &added, sizeof added);
    }
    const bool is_pressed = form->takes_press && form->request->form.row == added.id &&
                            row.kind > ROW_ENTRY &&
                            (form->request->form.text || !added.asks || row.kind == ROW_CHOICE);
    form->takes_press &= !is_pressed;
    if (is_pressed && row.sends) {
        form_send(form, *row.sends);
    } else if (is_pressed && row.opens && added.asks) {
        form_open_named(form, row.opens, PLAYER_NAME_COLUMNS_MAX);
    } else if (is_pressed && row.opens) {
        form_open(form, row.opens, row.id, row.name);
    }
    return is_pressed;
}

bool form_button(struct form *form, struct row row)
{
    row.kind = ROW_BUTTON;
    return form_add(form, row);
}

static int direction_of(const struct form *form)
{
    return form->request->form.press == FORM_LESS ? -1 : 1;
}

bool form_step(struct form *form, struct row row, int32_t *value, int32_t low, int32_t high,
               int32_t step)
{
    row.kind = row.is_fixed ? ROW_NOTE : ROW_CHOICE;
    const bool is_pressed = form_add(form, row);
    if (is_pressed) {
        *value = step_around(*value, direction_of(form) * step, low, high);
    }
    return is_pressed;
}

bool form_switch(struct form *form, struct row row, bool is_on, enum sentence on, enum sentence off)
{
    row.kind = ROW_CHOICE;
    row.value.sentence = is_on ? on : off;
    return form_add(form, row);
}

void form_note(struct form *form, struct phrase note)
{
    form_add(form, (struct row){.label = note});
}

static bool refuse(const struct form *form, struct phrase why)
{
    peer_refuse(form->person->peer, why);
    return false;
}

static bool type_setting(const struct form *form, struct settings *settings, enum setting_id id)
{
    const struct setting *setting = &setting_table[id];
    const char *text = form->request->form.text;
    struct settings_patch patch = {0};
    struct failure why;
    uint64_t number = 0;
    if (setting_is_text(setting)) {
        const bool is_read = setting_text_read(id, *text ? text : NULL, &patch, &why);
        settings_copy(settings, &patch);
        return is_read ||
               refuse(form, PHRASE(bad_field, ENGLISH(setting->label), ENGLISH(why.text)));
    }
    if (!decimal_parse(text, &number) || number < (uint64_t)setting->min ||
        number > (uint64_t)setting->max) {
        return refuse(form, PHRASE(give_number, NUMBER(setting->min), NUMBER(setting->max)));
    }
    settings_set(settings, id, (int32_t)number);
    return true;
}

static bool add_setting(struct form *form, struct settings *settings, enum setting_id id,
                        bool may_change)
{
    const struct setting *setting = &setting_table[id];
    struct row row = {.label = PHRASE(verbatim, ENGLISH(setting->label)),
                      .value = setting_text_describe(id, settings)};
    if (may_change) {
        const enum row_kind typed = setting->type == SETTING_TYPE_FUMEN ? ROW_FUMEN : ROW_BUTTON;
        row.kind = setting_is_text(setting) ? typed : ROW_CHOICE;
        row.help = PHRASE(verbatim, ENGLISH(setting->help));
        row.asks =
            setting->choices || setting->type == SETTING_TYPE_FLAG ? (struct phrase){0} : row.label;
    }
    if (!form_add(form, row)) {
        return false;
    }
    if (form->request->form.text) {
        return type_setting(form, settings, id);
    }
    settings_step(settings, id, direction_of(form));
    return true;
}

struct settings_patch form_settings(struct form *form, const struct settings *settings,
                                    uint32_t which, bool may_change)
{
    struct settings_patch patch = {0, *settings};
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (which >> id & 1 && settings_offer(settings, id) &&
            add_setting(form, &patch.values, id, may_change)) {
            patch.given = 1U << id;
        }
    }
    if (which == SETTINGS_HOUSE && may_change &&
        form_button(form, (struct row){.label = PHRASE(house_rules_reset,
                                                       ENGLISH(rules_names[settings->rules]))})) {
        return (struct settings_patch){.given = which};
    }
    return patch;
}

void form_house_rules_entry(struct form *form, const struct settings *settings, form_fill *opens)
{
    int changed = 0;
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        changed += settings_has_house_rule(settings, id);
    }
    form_add(form, (struct row){.label = PHRASE(house_rules),
                                .value = changed ? PHRASE(house_rules_some, NUMBER(changed))
                                                 : PHRASE(house_rules_none),
                                .help = PHRASE(house_rules_help),
                                .opens = opens});
}

bool form_confirm(struct form *form, struct phrase title, struct phrase detail, struct phrase yes,
                  const struct request *sends)
{
    form->title = title;
    if (detail.sentence != SAY_NOTHING) {
        form_note(form, detail);
    }
    form_note(form, (struct phrase){0});
    const bool declines = form_button(form, (struct row){.label = PHRASE(decline)});
    const bool agrees = form_add(form, (struct row){.label = yes, .kind = ROW_YES, .sends = sends});
    if (declines || agrees) {
        form_close(form);
    }
    return agrees;
}

void form_open(struct form *form, form_fill *fill, int32_t id, const char *name)
{
    struct open_forms *forms = open_forms(form);
    assert(forms->depth < FORM_DEPTH_MAX);
    struct form_place *place = &forms->places[forms->depth++];
    forms->last_serial = forms->last_serial % INT32_MAX + 1;
    *place = (struct form_place){.fill = fill, .id = id, .serial = forms->last_serial};
    text_copy_safe(place->name, sizeof place->name, name ? name : "");
}

bool form_open_named(struct form *form, form_fill *fill, int columns_max)
{
    struct failure why;
    if (!name_check(form->request->form.text, columns_max, &why)) {
        return refuse(form, PHRASE(bad_name, ENGLISH(why.text)));
    }
    form_open(form, fill, 0, form->request->form.text);
    return true;
}

void form_close(struct form *form)
{
    open_forms(form)->depth = max_int(open_forms(form)->depth - 1, 0);
}

void form_send(struct form *form, struct request request)
{
    request_encode(&request, &form->to_send);
}

static void fill_top(struct form *form, bool takes_press)
{
    struct open_forms *forms = open_forms(form);
    buffer_free(&form->rows);
    form->title = form->warning = (struct phrase){0};
    form->takes_press = takes_press;
    form->draft = &forms->draft;
    if (forms->depth > 0) {
        form->about = forms->places[forms->depth - 1];
        form->about.fill(form);
    }
}

static void answer(struct form *form)
{
    struct open_forms *forms = open_forms(form);
    fill_top(form, false);
    const struct form_info info = {.depth = forms->depth,
                                   .serial = form->about.serial,
                                   .title = keep_words(form, form->title),
                                   .warning = keep_words(form, form->warning),
                                   .rows = (const void *)form->rows.bytes,
                                   .row_count =
                                       (int32_t)(form->rows.length / sizeof(struct form_row)),
                                   .sequel = forms->sequel};
    peer_send(form->person->peer, &(struct reply){.type = REPLY_FORM, .form = info});
    forms->sequel = SEQUEL_NONE;
}

void form_serve(struct form *form, const struct form_place *root)
{
    struct person *person = form->person;
    if (!person->forms) {
        person->forms = must_alloc(1, sizeof *person->forms);
    }
    if (root || open_forms(form)->as_organiser != person->visit.organiser) {
        open_forms(form)->depth = 0;
    }
    open_forms(form)->as_organiser = person->visit.organiser;
    if (root && root->fill) {
        form_open(form, root->fill, root->id, NULL);
    }
    if (form->request->form.press == FORM_BACK) {
        form_close(form);
    } else if (form->request->form.row) {
        fill_top(form, true);
    }
    if (form->to_send.length > 0) { /* the answer is to show what came of it */
        struct buffer again = {0};
        request_encode(
            &(struct request){.type = REQUEST_FORM, .form.language = form->request->form.language},
            &again);
        peer_insert_line(person->peer, again.bytes);
        buffer_free(&again);
        peer_insert_line(person->peer, form->to_send.bytes);
    } else {
        answer(form);
    }
    buffer_free(&form->to_send);
    buffer_free(&form->rows);
    message_memory_free(&form->memory);
}
