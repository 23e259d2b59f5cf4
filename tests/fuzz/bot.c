/* An outside bot's side of a round, against a real match and pilot:
 *
 *     >0TEXT  it says a line      t0N  N ticks      k0KEYS  the board is moved behind its back
 *     pN      it suggests a placement that can be made, as the built-in bot of level N would
 *     e       its round ends, and it is kept for the next */
#include <string.h>

#include "common/bot/pilot.h"
#include "protocol/schema/json.h"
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
    {'>', 3, .words = messages},
    {'t', 3, .max = TICKS_MAX},
    {'k', 2, .words = keys},
    {'p', 2},
    {'e', 1},
    {0},
};

struct table {
    struct match *match;
    struct pilot pilot;
    struct tbp_session session;
    int plans;
};

static bool goes_on(const struct table *table)
{
    return match_in_play(table->match, 0) && match_tick(table->match) < TICKS_MAX &&
           table->session.state != TBP_SESSION_FAILED;
}

static int64_t milliseconds(const struct table *table)
{
    return (int64_t)match_tick(table->match) * 1000 / TICKS_PER_SECOND;
}

static struct pilot new_pilot(void)
{
    struct pilot pilot = pilot_start(bot_level(BOT_LEVEL_MAX), 1);
    pilot.improvises = true;
    return pilot;
}

static void act(struct table *table, enum action action)
{
    match_apply(table->match, (struct command){.type = COMMAND_ACTION, .action = action});
}

static void tick(struct table *table)
{
    struct placement placement;
    if (tbp_session_take(&table->session, &placement)) {
        FUZZ_REQUIRE(table->pilot.state == PILOT_ASKING, "an unasked move");
        pilot_decide(&table->pilot, placement);
    }
    const struct engine *engine = match_engine(table->match, 0);
    enum action action = ACTION_DROP;
    const enum pilot_order order = pilot_step(&table->pilot, engine, &action);
    if (order == PILOT_THINK) {
        const struct tbp_turn turn = tbp_turn_of(engine, table->pilot.level->action_gap);
        tbp_session_ask(&table->session, &turn);
    } else if (order == PILOT_ACT) {
        act(table, action);
    }
    tbp_session_pass(&table->session, milliseconds(table) * 1000);
    match_step(table->match);
}

static void suggest(struct table *table, int level)
{
    const struct piece piece =
        planner_think(&table->session.turn.position, bot_level(level), 1).piece;
    struct failure line;
    failure_set(&line,
                "{\"type\":\"suggestion\",\"moves\":[{\"location\":{\"type\":\"%s\","
                "\"orientation\":\"%s\",\"x\":%d,\"y\":%d}}]}",
                kind_names[piece.shape.kind], tbp_orientation_names[piece.shape.turn], piece.x,
                piece.y);
    tbp_session_hear(&table->session, line.text, strlen(line.text), milliseconds(table));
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
    } else if (cue->verb == 'e') {
        tbp_session_end_round(&table->session);
        table->pilot = new_pilot();
    } else if (cue->verb != 'p') {
        tbp_session_hear(&table->session, cue->text, cue->length, milliseconds(table));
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
    struct table table = {
        .match = match_create(&setup), .pilot = new_pilot(), .session.think_ms = 50};
    mutator_learn(cues);
    struct framing lines = fuzz_lines(data, size);
    for (struct cue cue; goes_on(&table) && fuzz_next_cue(&lines, &cue);) {
        follow(&table, &cue);
    }
    tbp_session_say_goodbye(&table.session);
    fuzz_require_safe(table.session.failure.text);
    fuzz_require_safe(table.session.program);
    check_said(&table.session.out);
    framing_free(&lines);
    buffer_free(&table.session.out);
    match_destroy(table.match);
    return 0;
}
