/* Choosing a language, and filling its sentences in. */
#include "client/ui/scene.h"
#include "common/language.h"
#include "common/phrase.h"
#include "common/util/text.h"
#include "tests/support/test.h"

static const char *const wishes[][2] = {
    {" es ", "es"},     {"es", "es"},           {"es_MX.UTF-8", "es"},
    {"JA_jp", "ja"},    {"zh_CN.GBK", "zh-CN"}, {"zh-cn", "zh-CN"},
    {"zh", "zh-CN"},    {"zh_TW.UTF-8", "en"},  {"gl:es:ja", "es"},
    {"en_GB:ja", "en"}, {"est", "en"},          {"C", "en"},
    {"", "en"},         {"::", "en"},           {"../es", "en"},
    {"es@euro", "es"},
};

TEST_EACH(a_language_is_found_by_its_tag_or_locale_and_any_other_is_english, COUNT_OF(wishes))
{
    ck_assert_str_eq(language_find(wishes[index][0])->tag, wishes[index][1]);
}

TEST(the_last_value_picks_the_plural)
{
    ck_assert_str_eq(TRN("{0} player", "{0} players", "1"), "1 player");
    ck_assert_str_eq(TRN("{0} player", "{0} players", "1,001"), "1,001 players");
    ck_assert_str_eq(phrase_words(PHRASE(party_won, "1", "2")).text, "1 wins with 2 points");
    language_use(language_find("es"));
    ck_assert_str_eq(TRN("{0} player", "{0} players", "0"), "0 jugadores");
    ck_assert_str_eq(TRN("{0} player", "{0} players", "201"), "201 jugadores");
    ck_assert_str_eq(phrase_words(PHRASE(party_won, "ana", "1")).text, "ana gana con 1 punto");
    language_use(language_find("ja"));
    ck_assert_str_eq(TRN("{0} player", "{0} players", "2"), "2人");
    language_use(languages);
}

TEST(a_name_stays_as_it_is_and_a_stage_is_translated)
{
    language_use(language_find("ja"));
    ck_assert_str_eq(phrase_words(PHRASE(you_play_now, ENGLISH("Final"), "Final")).text,
                     "決勝：今から Final と対戦します。");
    ck_assert_str_eq(phrase_words(PHRASE(wins, "{0}%n%s")).text, "{0}%n%s の勝ち");
    language_use(languages);
}

TEST(a_list_has_the_comma_of_its_language)
{
    struct words list = {""};
    language_list(&list, "{1}");
    language_list(&list, "b");
    language_use(language_find("ja"));
    language_list(&list, "c");
    language_use(languages);
    ck_assert_str_eq(list.text, "{1}, b、c");
}

static const char *const rewordings[][2] = {
    {"Group AB, stage 12", "Grupo AB, fase 12"},
    {"22nd", "22.º"},
    {"the fumen is too long: the limit is 64 KiB",
     "el fumen es demasiado largo: el límite es 64 KiB"},
    {"the name holds a control or direction character (U+001B)",
     "el nombre tiene un carácter de control o de dirección (U+001B)"},
    {"the name is not valid UTF-8", "el nombre no es UTF-8 válido"},
    {"Étape 1 2 3 4 5 6 {0} {", "Étape 1 2 3 4 5 6 {0} {"},
};

TEST_EACH(english_with_numbers_in_it_is_translated_if_it_is_known, COUNT_OF(rewordings))
{
    language_use(language_find("es"));
    ck_assert_str_eq(language_reword(rewordings[index][0]).text, rewordings[index][1]);
    language_use(languages);
}

TEST(a_text_that_is_too_long_is_cut_between_characters)
{
    struct words value = {""};
    for (int i = 0; i < 300; i++) {
        value = words_of("%s語", value.text);
    }
    const struct words both = tr_words("x{0}{0}{7}", value.text);
    ck_assert_uint_eq(strlen(both.text), 1 + 3 * 340);
    ck_assert(text_is_utf8(both.text, strlen(both.text)));
}

TEST(every_translation_can_be_found)
{
    for (const struct language *it = languages + 1; it < languages + language_count; it++) {
        language_use(it);
        for (size_t i = 0; i < it->translation_count; i++) {
            ck_assert_ptr_eq(tr(it->translations[i].english), it->translations[i].forms);
        }
    }
    language_use(languages);
}

TEST(chinese_breaks_between_any_two_characters_but_not_before_a_full_stop)
{
    ck_assert_uint_eq(scene_wrap("ada 赢得本局比赛", 10), strlen("ada 赢得本"));
    ck_assert_uint_eq(scene_wrap("赢得本局。好", 8), strlen("赢得本"));
}
