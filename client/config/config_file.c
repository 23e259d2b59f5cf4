#include "client/config/config_file.h"

#include <strings.h>
#include <unistd.h>

#include "client/config/document.h"
#include "client/system/files.h"
#include "client/system/home.h"
#include "common/util/out_of_memory.h"
#include "common/util/text.h"

static bool find_section(const struct document *document, const char *name, const cJSON **section,
                         struct failure *why)
{
    *section = document->root;
    if (name && !document_find(document, document->root, name, section, why)) {
        return false;
    }
    if (*section && !cJSON_IsObject(*section)) {
        failure_set(why, "must be an object, in { }");
        return document_blame(document, *section, why);
    }
    return true;
}

/* Fails with "must be WANTED, not VALUE". */
static bool refuse(const cJSON *item, const char *wanted, struct failure *why)
{
    char shown[48];
    char *printed = cJSON_PrintUnformatted(item);
    text_copy_safe(shown, sizeof shown, printed ? printed : "that");
    cJSON_free(printed);
    return FAIL(why, "must be %s, not %s", wanted, shown);
}

static bool read_choice(const cJSON *item, const char *const *names, int32_t *value,
                        struct failure *why)
{
    for (*value = 0; cJSON_IsString(item) && names[*value]; ++*value) {
        if (strcasecmp(item->valuestring, names[*value]) == 0) {
            return true;
        }
    }
    return refuse(item, names_join(names).text, why);
}

static bool read_number(const cJSON *item, const struct config_option *option, int32_t *value,
                        struct failure *why)
{
    if (option->type == CONFIG_TYPE_CHOICE) {
        return read_choice(item, option->choices, value, why);
    }
    if (option->type == CONFIG_TYPE_FLAG) {
        *value = cJSON_IsTrue(item);
        return cJSON_IsBool(item) || refuse(item, "true or false", why);
    }
    return json_read_int(item, option->min, option->max, value) ||
           refuse(item,
                  FORMAT("a whole number of milliseconds from %d to %d", option->min, option->max),
                  why);
}

static bool read_value(const cJSON *item, enum config_id id, struct config *config,
                       struct failure *why)
{
    if (config_table[id].type == CONFIG_TYPE_NAME) {
        return cJSON_IsString(item) ? config_set_name(config, item->valuestring, why)
                                    : refuse(item, "a name in quotes", why);
    }
    if (config_table[id].type == CONFIG_TYPE_LANGUAGE) {
        if (!cJSON_IsString(item)) {
            return refuse(item, "a language's tag in quotes, such as \"es\"", why);
        }
        text_copy_safe(config->language, sizeof config->language, item->valuestring);
        return true;
    }
    int32_t value = 0;
    if (!read_number(item, &config_table[id], &value, why)) {
        return false;
    }
    config_set(config, id, value);
    return true;
}

static bool read_option(const struct document *document, enum config_id id, struct config *config,
                        struct failure *why)
{
    const cJSON *section = NULL;
    const cJSON *item = NULL;
    return find_section(document, config_table[id].section, &section, why) &&
           document_find(document, section, config_table[id].name, &item, why) &&
           (!item || read_value(item, id, config, why) || document_blame(document, item, why));
}

static bool read_key(const cJSON *item, enum control control, struct bindings *given,
                     struct failure *why)
{
    const int32_t code = cJSON_IsString(item) ? keycode_parse(item->valuestring) : KEYCODE_NONE;
    if (code == KEYCODE_NONE) {
        return refuse(item, "a character or a key's name, such as \"x\" or \"Left\"", why);
    }
    const enum control owner = bindings_owner(given, code);
    if (owner != CONTROL_NONE && owner != control) {
        return FAIL(why, "the key %s is bound twice: \"%s\" has it too", keycode_name(code).text,
                    control_name(owner));
    }
    return bindings_add(given, control, code) ||
           FAIL(why, "may have at most %d keys", CONTROL_KEYS_MAX);
}

static bool read_keys(const cJSON *item, enum control control, struct bindings *given,
                      struct failure *why)
{
    if (!cJSON_IsArray(item)) {
        return read_key(item, control, given, why);
    }
    for (const cJSON *key = item->child; key; key = key->next) {
        if (!read_key(key, control, given, why)) {
            return false;
        }
    }
    return true;
}

/* The file's own keys, collected in `given`, may not clash. They do win over the preset's. */
static bool read_controls(const struct document *document, const cJSON *section,
                          struct bindings *bindings, struct failure *why)
{
    struct bindings given = {0};
    for (enum control control = 0; control < CONTROL_COUNT; control++) {
        const cJSON *item = NULL;
        if (!document_find(document, section, control_name(control), &item, why)) {
            return false;
        }
        if (!item) {
            continue;
        }
        if (!read_keys(item, control, &given, why)) {
            return document_blame(document, item, why);
        }
        bindings_clear(bindings, control);
        for (int i = 0; i < bindings_count(&given, control); i++) {
            bindings_add(bindings, control, given.keys[control][i]);
        }
    }
    return true;
}

static bool read_bindings(const struct document *document, struct bindings *bindings,
                          struct failure *why)
{
    const cJSON *section = NULL;
    const cJSON *item = NULL;
    int32_t preset = PRESET_ARROWS;
    if (!find_section(document, "keys", &section, why) ||
        !document_find(document, section, "preset", &item, why)) {
        return false;
    }
    if (item && !read_choice(item, preset_names, &preset, why)) {
        return document_blame(document, item, why);
    }
    *bindings = bindings_preset((enum preset)preset);
    return read_controls(document, section, bindings, why);
}

static bool read_config(const struct document *document, struct config *config, struct failure *why)
{
    struct config read = config_default();
    for (enum config_id id = 0; id < CONFIG_COUNT; id++) {
        if (!read_option(document, id, &read, why)) {
            return false;
        }
    }
    if (!read_bindings(document, &read.bindings, why)) {
        return false;
    }
    *config = read;
    return true;
}

bool config_file_load(const char *path, struct config *config, struct failure *why)
{
    const struct path usual = home_file(HOME_SETTINGS, why);
    *config = config_default();
    if (!path && access(usual.text, R_OK) != 0) {
        return true; /* a home folder that is missing or closed to us stops no game */
    }
    struct document document;
    const bool loaded =
        document_read(&document, path ? path : usual.text, CONFIG_FILE_BYTES_MAX, false, why) &&
        read_config(&document, config, why);
    document_free(&document);
    return loaded;
}

/* cJSON matches these names in any letter case, as the reader does. */
static void put(cJSON *object, const char *name, cJSON *item)
{
    if (cJSON_GetObjectItem(object, name)) {
        cJSON_ReplaceItemInObject(object, name, item);
    } else {
        json_add(object, name, item);
    }
}

static cJSON *section_to_write(cJSON *root, const char *name)
{
    if (name && !cJSON_IsObject(cJSON_GetObjectItem(root, name))) {
        put(root, name, cJSON_CreateObject());
    }
    return name ? cJSON_GetObjectItem(root, name) : root;
}

static cJSON *value_to_write(const struct config *config, enum config_id id)
{
    switch (config_table[id].type) {
    case CONFIG_TYPE_NAME:
        return cJSON_CreateString(config->name);
    case CONFIG_TYPE_LANGUAGE:
        return cJSON_CreateString(config->language);
    case CONFIG_TYPE_CHOICE:
        return cJSON_CreateString(config_table[id].choices[config_get(config, id)]);
    case CONFIG_TYPE_FLAG:
        return cJSON_CreateBool(config_get(config, id));
    default:
        return json_int(config_get(config, id));
    }
}

static cJSON *keys_to_write(const struct bindings *bindings, enum control control)
{
    cJSON *keys = cJSON_CreateArray();
    for (int i = 0; i < bindings_count(bindings, control); i++) {
        cJSON_AddItemToArray(keys,
                             cJSON_CreateString(keycode_name(bindings->keys[control][i]).text));
    }
    return keys;
}

static void write_config(const struct config *config, cJSON *root)
{
    for (enum config_id id = 0; id < CONFIG_COUNT; id++) {
        put(section_to_write(root, config_table[id].section), config_table[id].name,
            value_to_write(config, id));
    }
    cJSON *section = section_to_write(root, "keys");
    const int preset = bindings_which_preset(&config->bindings);
    if (preset >= 0) {
        put(section, "preset", cJSON_CreateString(preset_names[preset]));
    }
    for (enum control control = 0; control < CONTROL_COUNT; control++) {
        if (preset >= 0) {
            cJSON_DeleteItemFromObject(section, control_name(control));
        } else {
            put(section, control_name(control), keys_to_write(&config->bindings, control));
        }
    }
}

static bool write_document(const struct document *document, struct failure *why)
{
    char *printed = cJSON_Print(document->root);
    if (!printed) {
        out_of_memory();
    }
    struct buffer text = {0};
    buffer_append_text(&text, printed);
    buffer_append_text(&text, "\n");
    const bool written = files_replace(document->path, &text, why);
    buffer_free(&text);
    cJSON_free(printed);
    return written;
}

bool config_file_save(const char *path, const struct config *config, struct failure *why)
{
    const struct path usual = home_file(HOME_SETTINGS, why);
    if (!path && !usual.text[0]) {
        return false;
    }
    struct document document;
    struct config on_disk;
    bool saved =
        document_read(&document, path ? path : usual.text, CONFIG_FILE_BYTES_MAX, true, why) &&
        read_config(&document, &on_disk, why);
    if (saved) {
        write_config(config, document.root);
        saved = write_document(&document, why);
    }
    document_free(&document);
    return saved;
}
