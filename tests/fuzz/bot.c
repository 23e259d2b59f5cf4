/* An outside bot's side of a round, against a real match and pilot:
 *
 *     >0TEXT  it says a line      t0N  N ticks      k0KEYS  the board is moved behind its back
 *     pN      it suggests a placement that can be made, as the built-in bot of level N would */
#include <string.h>

#include "common/game/match.h"
#include "protocol/json.h"
#include "server/bots/tbp_session.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/mutator.h"

enum {
    TICKS_MAX = 700, /* in one input, so that each stays quick */
    KEYS_MAX = 16,
    PLANS_MAX = 6,
};

static const char *const messages[] = {
    "{\"type\":\"info\",\"name\":\"b\"}",
    "{\"type\":\"ready\"}",
    "{\"type\":\"error\",\"reason\":\"no\"}",
    "{\"type\":\"suggestion\",\"moves\":[]}",
    "{\"type\":\"suggestion\",\"moves\":[{\"location\":{\"type\":\"T\",\"orientation\":\"north\","
    "\"x\":4,\"y\":0},\"spin\":\"none\"}]}",
    NULL};
static const char *const keys[] = {"a", "d", "f", "g", "j", "k", NULL};

static const struct cue_form cues[] = {
    {'>', 3, .words = messages}, {'t', 3, .max = TICKS_MAX}, {'k', 2, .words = keys}, {'p', 2}, {0},
};

struct table {
    struct match *match;
    struct pilot pilot;
    struct tbp_session session;
    struct buffer said; /* to the bot */
    int plans;
};

static bool goes_on(const struct table *table)
{
    return match_in_play(table->match, 0) && match_tick(table->match) < TICKS_MAX &&
           table->session.state != TBP_SESSION_FAILED;
}

static void act(struct table *table, enum action action)
{
    match_apply(table->match, (struct command){.type = COMMAND_ACTION, .action = action});
}

static void tick(struct table *table)
{
    struct placement placement;
    const enum tbp_session_answer answer = tbp_session_tick(&table->session, &placement);
    FUZZ_REQUIRE(answer != ANSWER_PLACEMENT || table->session.asked_before, "an unasked move");
    if (answer != ANSWER_NOT_YET) {
        pilot_decide(&table->pilot, placement);
    }
    const struct engine *engine = match_engine(table->match, 0);
    enum action action = ACTION_DROP;
    const enum pilot_order order =
        answer == ANSWER_NONE ? PILOT_ACT : pilot_step(&table->pilot, engine, &action);
    if (order == PILOT_THINK) {
        const struct bot_position position = bot_position_of(engine);
        tbp_session_ask(&table->session, &position);
    } else if (order == PILOT_ACT) {
        act(table, action);
    }
    match_step(table->match);
}

static void suggest(struct table *table, int level)
{
    static const char *const turns[] = {"north", "east", "south", "west"};
    const struct piece piece = planner_think(&table->session.position, bot_level(level), 1).piece;
    struct failure line;
    failure_set(&line,
                "{\"type\":\"suggestion\",\"moves\":[{\"location\":{\"type\":\"%s\","
                "\"orientation\":\"%s\",\"x\":%d,\"y\":%d}}]}",
                kind_names[piece.shape.kind], turns[piece.shape.turn], piece.x, piece.y);
    tbp_session_hear(&table->session, line.text, strlen(line.text));
}

static void follow(struct table *table, const struct cue *cue)
{
    if (cue->verb == 't') {
        for (int left = fuzz_cue_number(cue, TICKS_MAX); left > 0 && goes_on(table); left--) {
            tick(table);
        }
    } else if (cue->verb == 'k') {
        for (size_t i = 0; i < cue->length && i < KEYS_MAX; i++) {
            act(table, (uint8_t)(cue->text[i] - 'a') % ACTION_COUNT);
        }
    } else if (cue->verb != 'p') {
        tbp_session_hear(&table->session, cue->text, cue->length);
    } else if (table->session.asked && table->plans++ < PLANS_MAX) {
        suggest(table, clamp_int(cue->digit, 1, 2));
    }
}

static void check_said(const struct buffer *said)
{
    struct framing lines = fuzz_lines((const uint8_t *)said->bytes, said->length - 1);
    const char *line = NULL;
    for (size_t length = 0; framing_next(&lines, &line, &length) == FRAMING_LINE;) {
        struct failure why;
        cJSON *message = json_parse(line, length, NULL, &why);
        FUZZ_REQUIRE(cJSON_IsString(json_member(message, "type")), "the bot was sent: %s", line);
        cJSON_Delete(message);
    }
    framing_free(&lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct seat seats[] = {{.id = 1, .bot = true}, {.id = 2}};
    struct setup setup = {RULES_VERSION, settings_default(), 1, seats, COUNT_OF(seats)};
    setup.settings.sudden_death = 1; /* so that rows rise under its plans */
    struct table table = {.match = match_create(&setup),
                          .pilot = pilot_start(bot_level(BOT_LEVEL_MAX), 1),
                          .session.out = &table.said};
    mutator_learn(cues);
    struct framing lines = fuzz_lines(data, size);
    for (struct cue cue; goes_on(&table) && fuzz_next_cue(&lines, &cue);) {
        follow(&table, &cue);
    }
    tbp_session_say_goodbye(&table.session);
    fuzz_require_safe(table.session.failure.text);
    check_said(&table.said);
    framing_free(&lines);
    buffer_free(&table.said);
    match_destroy(table.match);
    return 0;
}
