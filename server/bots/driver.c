#include "server/bots/driver.h"

#include <stdlib.h>

#include "server/bots/outsider.h"
#include "server/bots/thinker.h"

struct driver {
    struct lobby *lobby;
    struct pilot pilot;
    int seat;
    struct thought *thought;   /* a built-in bot's, while it thinks */
    struct outsider *outsider; /* an outside bot's, until its board is out */
};

struct driver *driver_start(struct lobby *lobby, const struct bot *bot, int seat)
{
    struct driver *driver = must_alloc(1, sizeof *driver);
    driver->lobby = lobby;
    driver->seat = seat;
    driver->pilot = pilot_start(bot_level(bot->level), secret_number());
    driver->outsider = bot->command ? outsider_start(lobby->loop, bot->command) : NULL;
    return driver;
}

static void stop_deciding(struct driver *driver)
{
    thinker_cancel(driver->thought);
    driver->thought = NULL;
    if (driver->outsider) {
        outsider_dismiss(driver->outsider);
        driver->outsider = NULL;
    }
}

/* Returns true if the outsider's answer, or its failure, calls for a command of its own. */
static bool consult_outsider(struct driver *driver, const struct setup *setup,
                             struct command *command)
{
    struct dialogue *dialogue = &driver->outsider->dialogue;
    if (setup->settings.rules != RULES_MODERN) {
        dialogue_fail(dialogue, "outside bots play only the modern rules");
    }
    struct placement placement;
    const enum dialogue_answer answer = outsider_tick(driver->outsider, &placement);
    if (dialogue->state == DIALOGUE_FAILED) {
        log_problem(driver->lobby->log, "the bot %s forfeits: %s", setup->seats[driver->seat].name,
                    dialogue->failure.text);
        command->type = COMMAND_FORFEIT;
        return true;
    }
    if (answer != ANSWER_NOT_YET) {
        pilot_decide(&driver->pilot, placement);
    }
    command->action = ACTION_DROP;
    return answer == ANSWER_NONE;
}

bool driver_step(struct driver *driver, const struct match *match, struct command *command)
{
    if (!match_in_play(match, driver->seat)) {
        stop_deciding(driver);
        return false;
    }
    *command = (struct command){.type = COMMAND_ACTION, .seat = driver->seat};
    if (driver->outsider && consult_outsider(driver, match_setup(match), command)) {
        return true;
    }
    const struct engine *engine = match_engine(match, driver->seat);
    const enum pilot_order order = pilot_step(&driver->pilot, engine, &command->action);
    if (order == PILOT_THINK && driver->outsider) {
        const struct bot_position position = bot_position_of(engine);
        dialogue_ask(&driver->outsider->dialogue, &position);
    } else if (order == PILOT_THINK) {
        thinker_ask(&driver->lobby->thinker, &driver->pilot, engine, &driver->thought);
    }
    return order == PILOT_ACT;
}

void driver_stop(struct driver *driver)
{
    stop_deciding(driver);
    free(driver);
}
