/* Each person's own language, at a terminal and by ssh. */
#include "tests/support/door.h"
#include "tests/support/evening.h"
#include "tests/support/scratch.h"

#define CANNOT_DRAW "This terminal cannot draw the language"

static const struct {
    struct screen_options options;
    const char *flag, *shown;
} choices[] = {
    {{.lang = "ja_JP.UTF-8"}, NULL, "ボットと対戦"},
    {{.lang = "ja_JP.UTF-8", .env = WORDS("LC_MESSAGES=es_AR.UTF-8")}, NULL, "Jugar contra bots"},
    {{.env = WORDS("LC_ALL=es_ES.UTF-8", "LANGUAGE=fr:zh_CN")}, NULL, "与机器人对战"},
    {{.lang = "ja_JP.UTF-8"}, "--language=es", "Jugar contra bots"},
    {{.lang = "ja_JP.UTF-8"}, "--language=tlh", "Play against bots"},
    {{.lang = "es_ES.UTF-8", .term = "linux"}, NULL, "Jugar contra bots"},
    {{.lang = "ja_JP.UTF-8", .term = "linux"}, NULL, CANNOT_DRAW " ja, so"},
    {{.lang = "zh_CN.GBK"}, NULL, CANNOT_DRAW " zh-CN, so"},
    {{.lang = "es_ES.UTF-8"}, "--ascii", CANNOT_DRAW " es, so"},
};

TEST_EACH(the_terminal_follows_the_flag_then_the_environment_if_it_can_draw_that, COUNT_OF(choices))
{
    screen_wait_for(player_start(choices[index].options, WORDS(choices[index].flag)),
                    choices[index].shown);
}

TEST(settings_change_the_language_at_once_and_for_next_time)
{
    struct screen *screen = player_start((struct screen_options){0}, WORDS(NULL));
    player_choose(screen, "Settings");
    player_select(screen, "Language");
    screen_send(screen, SCREEN_RIGHT SCREEN_RIGHT);
    screen_wait_for(screen, "╭ Ajustes");
    screen_send(screen, SCREEN_RIGHT);
    screen_wait_for(screen, "日本語");
    assert_contains(scratch_read(test_path("config/linefall/config.json")), "\"ja\"");
    screen_wait_for(player_start((struct screen_options){.lang = "es_ES.UTF-8"}, WORDS(NULL)),
                    "ボットと対戦");
    screen_wait_for(player_start((struct screen_options){0}, WORDS("--language", "en")),
                    "Play against bots");
}

static struct screen *join_in(const struct evening *evening, const char *tag, const char *name)
{
    return player_start((struct screen_options){0},
                        WORDS("join", evening->server->address, "--language", tag, "--name", name));
}

TEST(people_in_one_tournament_each_read_its_forms_stages_and_refusals_in_their_own_language)
{
    const struct evening evening = evening_begin();
    guest_ask(evening.organiser, "{'type':'tournament_create','name':'Cup','format':'single'}");
    struct screen *ana = join_in(&evening, "es", "Final");
    screen_wait_for(ana, "E: apuntarse a Cup");
    struct screen *li = join_in(&evening, "zh-CN", "li");
    screen_wait_for(li, "E: 报名 Cup");
    player_choose(ana, "Ajustes de la sala");
    player_select(ana, "Modo");
    screen_send(ana, SCREEN_RIGHT);
    screen_wait_for(ana, "maratón");
    player_choose(ana, "Victorias");
    screen_send(ana, "0" SCREEN_ENTER);
    screen_wait_for(ana, "Escribe un número de 1 a");
    screen_send(ana, SCREEN_ESCAPE SCREEN_ESCAPE "e");
    screen_send(li, "e");
    screen_wait_for(ana, "Estás en Cup");
    screen_wait_for(li, "你已报名 Cup");
    evening_start(&evening);
    screen_wait_for(li, "轮到你比赛");
    screen_send(li, "e");
    screen_wait_for(li, "决赛：现在对阵 Final。");
}

TEST(a_guest_by_ssh_gets_the_language_that_their_ssh_sends)
{
    const struct door door = door_open(NULL);
    struct screen *screen =
        door_ssh(door.port, (struct screen_options){0},
                 WORDS("-o", "SetEnv=LANG=es_ES.UTF-8 LC_MESSAGES=ja_JP", "ada@127.0.0.1"));
    screen_wait_for(screen, "対戦相手を待っています");
    door_quit(screen);
}

TEST(the_boss_is_named_in_the_players_language)
{
    const struct evening evening = evening_begin();
    struct screen *ana = join_in(&evening, "es", "ana");
    screen_wait_for(ana, "○ ana");
    guest_ask(evening.organiser, "{'type':'configure','room':'main','settings':{'mode':'boss'}}");
    screen_wait_for(ana, "vencer al jefe");
    screen_send(ana, SCREEN_ENTER);
    screen_wait_for(ana, " El Jefe ");
}

TEST(a_partys_race_takes_the_place_of_the_rooms_details_and_cuts_none)
{
    const struct evening evening = evening_begin();
    struct screen *ana = join_in(&evening, "es", "ana");
    screen_wait_for(ana, "○ ana");
    guest_ask(evening.organiser, "{'type':'configure','room':'main','settings':{'mode':'party'}}");
    guest_ask(evening.organiser, "{'type':'add_bot','room':'main','level':1,'count':1}");
    screen_wait_for(ana, "2 jugadores");
    screen_send(ana, SCREEN_ENTER);
    screen_wait_for(ana, " main  1");
    screen_wait_for(ana, ".º ana ");
}

static bool has_braille(struct screen *screen, const void *unused)
{
    (void)unused;
    return strstr(screen_text(screen), "\xE2\xA3") != NULL;
}

/* Cyrillic is in the font that comes with fontconfig. */
TEST(a_projector_draws_a_name_in_another_script_in_large_letters)
{
    const struct evening evening = evening_begin();
    struct screen *projector = player_start((struct screen_options){.columns = 170, .rows = 50},
                                            WORDS("watch", evening.server->address));
    guest_ask(evening.organiser, "{'type':'tournament_create','name':'Cup','format':'single'}");
    evening_entrant(&evening, "Женя");
    screen_wait_until(projector, has_braille, NULL, "the name in dots");
    ck_assert(!screen_contains(projector, "Женя"));
}
