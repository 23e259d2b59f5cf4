#include "client/config/config_file.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/util/text.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define USUAL "config/linefall/config.json"

static const char clean[] = "{\"name\": \"ada\", \"theme\": \"light\", \"ghost\": false,\n"
                            " \"handling\": {\"das\": 90, \"arr\": 0},\n"
                            " \"keys\": {\"preset\": \"vi\", \"hold\": [\"Shift\", \"x\"]}}\n";

static struct config load(const char *path)
{
    struct config config;
    struct failure why = {""};
    ck_assert_msg(config_file_load(path, &config, &why), "%s", why.text);
    return config;
}

static void save(const char *path, const struct config *config)
{
    struct failure why = {""};
    ck_assert_msg(config_file_save(path, config, &why), "%s", why.text);
}

static void assert_same(struct config a, struct config b)
{
    ck_assert_str_eq(a.name, b.name);
    ck_assert_str_eq(a.language, b.language);
    ck_assert_mem_eq(&a.bindings, &b.bindings, sizeof a.bindings);
    for (enum config_id id = CONFIG_DAS; id < CONFIG_COUNT; id++) {
        ck_assert_int_eq(config_get(&a, id), config_get(&b, id));
    }
}

static struct config clean_config(void)
{
    struct config config = config_default();
    struct failure why;
    ck_assert(config_set_name(&config, "ada", &why));
    config.theme = THEME_LIGHT;
    config.ghost = false;
    config.rates.das_ms = 90;
    config.rates.arr_ms = 0;
    config.bindings = bindings_preset(PRESET_VI);
    config.bindings.keys[CONTROL_HOLD][0] = KEYCODE_SHIFT;
    config.bindings.keys[CONTROL_HOLD][1] = 'x';
    config.bindings.keys[CONTROL_CW][1] = KEYCODE_NONE;
    return config;
}

TEST(the_usual_file_may_be_missing_or_empty_but_a_named_one_must_exist)
{
    assert_same(load(NULL), config_default());
    scratch_write(USUAL, "\r\n");
    assert_same(load(NULL), config_default());
    struct config config;
    struct failure why;
    ck_assert(!config_file_load(test_path("absent.json"), &config, &why));
    assert_contains(why.text, "absent.json: No such file");
    ck_assert(!config_file_load(test_path("config"), &config, &why));
    assert_contains(why.text, "Is a directory");
}

TEST(a_file_overrides_the_defaults_and_its_keys_win_over_the_preset)
{
    scratch_write(USUAL, clean);
    assert_same(load(NULL), clean_config());
}

TEST(a_bom_crlf_tabs_and_other_letter_case_read_as_clean)
{
    scratch_write(USUAL,
                  "\xEF\xBB\xBF{\r\n\t\"Name\":\t\"ada\", \"THEME\": \"Light\",\r\n"
                  "\"Ghost\": false, \"bell\": null, \"Handling\": {\"DAS\": 90.0, \"ARR\": 0},"
                  "\"Keys\": {\"Preset\": \"VI\", \"HOLD\": [\"shift\", \"X\"]}\r\n}\r\n");
    assert_same(load(NULL), clean_config());
}

TEST_EACH(utf16_of_either_order_reads_as_clean, 2)
{
    unsigned char wide[2 * sizeof clean] = {0};
    wide[index] = 0xFF;
    wide[1 - index] = 0xFE;
    for (size_t i = 0; clean[i]; i++) {
        wide[2 + 2 * i + index] = (unsigned char)clean[i];
    }
    assert_same(load(scratch_write_bytes("wide.json", wide, sizeof wide)), clean_config());
}

static const struct {
    const char *text;
    const char *complaint;
} bad_files[] = {
    {"{\n\"name\": \"é\" \"bell\": true}",
     "bad.json:2:13: not valid JSON: a bare word, or a missing"},
    {"{\"bell\": true,\n}", "bad.json:1:14: not valid JSON: no comma may follow the last item"},
    {"{\r\n  // mine\r\n}", "bad.json:2:3: not valid JSON: comments are not allowed"},
    {"{'bell': true}", "bad.json:1:2: not valid JSON: strings need double quotes"},
    {"{\"name\": \"Ren\xE9\"}", "bad.json:1:14: not valid UTF-8"},
    {"{\"bell\": true", "bad.json:1:14: not valid JSON"},
    {"[]", "bad.json:1: the file must hold one JSON object"},
    {"{\"x\": [{\"a:\\\":\": 1}, {}],\n\"handling\": {\n\"arr\": 1,\n\"das\": 1001}}",
     "bad.json:4: \"das\": must be a whole number of milliseconds from 10 to 1000, not 1001"},
    {"{\"handling\": {\"arr\": -1}}", "from 0 to 500, not -1"},
    {"{\"handling\": {\"arr\": 1.5}}", "from 0 to 500, not 1.5"},
    {"{\"handling\": 5}", "\"handling\": must be an object"},
    {"{\"theme\": \"pink\"}", "must be dark, light, auto, colorblind or mono, not \"pink\""},
    {"{\"ghost\": \"yes\"}", "must be true or false, not \"yes\""},
    {"{\"name\": \"a\\u001b[2J\"}", "\"name\": the name holds a control"},
    {"{\"bell\": true,\r\"Bell\": false}", "bad.json:2: \"Bell\": it is given twice"},
    {"{\"keys\": {\"left\": \"j\",\n\"hold\": [\"J\"]}}",
     "bad.json:2: \"hold\": the key J is bound twice: \"left\" has it too"},
    {"{\"keys\": {\"left\": [\"Lfet\"]}}", "a key's name, such as \"x\" or \"Left\", not \"Lfet\""},
    {"{\"keys\": {\"left\": [\"1\", \"2\", \"3\", \"4\", \"5\"]}}", "at most 4 keys"},
    {"{\"keys\": {\"preset\": \"emacs\"}}", "must be arrows, wasd or vi"},
};

TEST_EACH(a_bad_file_is_named_with_place_and_cause_and_never_overwritten, COUNT_OF(bad_files))
{
    const char *path = scratch_write("bad.json", bad_files[index].text);
    struct config config;
    struct failure why;
    ck_assert(!config_file_load(path, &config, &why));
    assert_contains(why.text, bad_files[index].complaint);
    assert_same(config, config_default());
    ck_assert(!config_file_save(path, &config, &why));
    assert_contains(why.text, bad_files[index].complaint);
    ck_assert_str_eq(scratch_read(path), bad_files[index].text);
}

TEST(a_file_past_the_size_limit_is_refused)
{
    static char blanks[CONFIG_FILE_BYTES_MAX + 1];
    memset(blanks, ' ', sizeof blanks);
    load(scratch_write_bytes("big.json", blanks, CONFIG_FILE_BYTES_MAX));
    struct config config;
    struct failure why;
    ck_assert(
        !config_file_load(scratch_write_bytes("big.json", blanks, sizeof blanks), &config, &why));
    assert_contains(why.text, "larger than");
}

TEST(a_file_without_the_newer_handling_options_gets_the_guard_and_no_other)
{
    const struct config config = load(scratch_write("old.json", clean));
    ck_assert_int_eq(config.rates.drop_guard_ms, 150);
    ck_assert_int_eq(config.rates.drop_pause_ms, 0);
    ck_assert_int_eq(config.rates.double_tap_ms, 0);
}

TEST(what_is_saved_loads_the_same)
{
    struct config config = clean_config();
    bindings_clear(&config.bindings, CONTROL_FLIP);
    bindings_add(&config.bindings, CONTROL_CHAT, 0x44F);
    bindings_add(&config.bindings, CONTROL_CCW, KEYCODE_CTRL);
    config.rates.drop_guard_ms = 0;
    save(NULL, &config);
    assert_same(load(test_path(USUAL)), config);
    config.bindings = bindings_preset(PRESET_WASD);
    save(NULL, &config);
    assert_same(load(NULL), config);
}

TEST(saving_keeps_unknown_members_the_link_and_the_permissions)
{
    const char *real = scratch_write("dotfiles/real.json",
                                     "{\"later\": [1, \"é\"], \"THEME\": \"mono\", \"handling\":"
                                     "{\"dcd\": 7}, \"keys\": {\"zone\": \"e\", \"Hold\": \"u\"}}");
    ck_assert(chmod(real, 0640) == 0 && symlink("dotfiles/real.json", test_path("link")) == 0);
    const struct config config = clean_config();
    save(test_path("link"), &config);
    assert_same(load(real), config);
    assert_contains(scratch_read(real), "\"later\":\t[1, \"é\"]");
    assert_contains(scratch_read(real), "\"dcd\":\t7");
    assert_contains(scratch_read(real), "\"zone\":\t\"e\"");
    struct stat status;
    ck_assert(lstat(test_path("link"), &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(stat(real, &status) == 0 && (status.st_mode & 0777) == 0640);
}

TEST(a_read_only_file_is_left_alone)
{
    const char *path = scratch_write("fixed.json", "{}");
    const struct config config = clean_config();
    struct failure why;
    ck_assert(chmod(path, 0444) == 0 && !config_file_save(path, &config, &why));
    assert_contains(why.text, "read-only");
    ck_assert_str_eq(scratch_read(path), "{}");
}

TEST(numbers_stop_at_their_ends_and_choices_go_round)
{
    struct config config = clean_config();
    const enum config_id stepped[] = {CONFIG_ARR, CONFIG_DAS, CONFIG_THEME, CONFIG_THEME,
                                      CONFIG_GHOST};
    for (int i = 0; i < COUNT_OF(stepped); i++) {
        config_step(&config, stepped[i], -1);
        ck_assert_int_le(text_width(config_table[stepped[i]].help), 70);
    }
    ck_assert_str_eq(config_describe(&config, CONFIG_ARR).text, "0 ms");
    ck_assert_str_eq(config_describe(&config, CONFIG_DAS).text, "85 ms");
    ck_assert_str_eq(config_describe(&config, CONFIG_THEME).text, "mono");
    ck_assert_str_eq(config_describe(&config, CONFIG_GHOST).text, "on");
}

TEST(without_a_name_the_login_name_is_cut_to_fit)
{
    const struct config config = config_default();
    char name[NAME_BYTES_MAX + 1];
    setenv("USER", "augusta.ada.lovelace", 1);
    COPY_TEXT(name, config_player_name(&config).text);
    ck_assert_str_eq(name, "augusta.ada.love");
    setenv("USER", "\x1B", 1);
    unsetenv("LOGNAME");
    COPY_TEXT(name, config_player_name(&config).text);
    ck_assert_str_eq(name, "player");
}

TEST(the_automatic_theme_is_read_from_the_null_that_earlier_releases_saved)
{
    ck_assert_int_eq(load(scratch_write("config.json", "{\"theme\": null}")).theme, THEME_AUTO);
}
