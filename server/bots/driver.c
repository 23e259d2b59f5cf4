#include "server/bots/driver.h"

#include <stdlib.h>

#include "common/bot/pilot.h"
#include "server/bots/bot_process.h"

struct driver {
    struct search_queue *searches;
    struct log *log;
    bool is_outside;
    struct pilot pilot;
    int seat;
    struct search_job *job;      /* a built-in bot's, while it thinks */
    struct bot_process *process; /* an outside bot's, until its board is out */
};

struct driver *driver_start(struct search_queue *searches, struct log *log, const struct bot *bot,
                            const struct setup *setup, int seat)
{
    struct driver *driver = must_alloc(1, sizeof *driver);
    driver->searches = searches;
    driver->log = log;
    driver->is_outside = bot->command != NULL;
    driver->seat = seat;
    driver->pilot = pilot_start(bot_level(bot->level), digest_add(setup->seed, (uint64_t)seat));
    driver->process = bot->command ? bot_process_start(searches->loop, bot->command) : NULL;
    return driver;
}

static void stop_deciding(struct driver *driver)
{
    search_queue_cancel(driver->job);
    driver->job = NULL;
    if (driver->process) {
        bot_process_dismiss(driver->process);
        driver->process = NULL;
    }
}

/* Returns true if the outside bot's answer, or its failure, calls for a command of its own. */
static bool consult_process(struct driver *driver, const struct setup *setup,
                            struct command *command)
{
    struct tbp_session *session = &driver->process->session;
    if (!rules_table[setup->settings.rules].outside_bots) {
        tbp_session_fail(session, "outside bots play only the modern rules");
    }
    struct placement placement;
    const enum tbp_session_answer answer = bot_process_tick(driver->process, &placement);
    if (session->state == TBP_SESSION_FAILED) {
        log_problem(driver->log, "the bot %s forfeits: %s", setup->seats[driver->seat].name,
                    session->failure.text);
        command->type = COMMAND_FORFEIT;
        return true;
    }
    if (answer != ANSWER_NOT_YET) {
        pilot_decide(&driver->pilot, placement);
    }
    command->action = ACTION_DROP;
    return answer == ANSWER_NONE;
}

static void on_found(void *pilot, struct placement placement)
{
    pilot_decide(pilot, placement);
}

bool driver_step(struct driver *driver, const struct match *match, struct command *command)
{
    if (!match_in_play(match, driver->seat)) {
        stop_deciding(driver);
        return false;
    }
    *command = (struct command){.type = COMMAND_ACTION, .seat = driver->seat};
    if (driver->process && consult_process(driver, match_setup(match), command)) {
        return true;
    }
    const struct engine *engine = match_engine(match, driver->seat);
    const enum pilot_order order = pilot_step(&driver->pilot, engine, &command->action);
    if (order == PILOT_THINK && driver->process) {
        const struct bot_position position = bot_position_of(engine);
        tbp_session_ask(&driver->process->session, &position);
    } else if (order == PILOT_THINK) {
        const struct search search = {.room = match,
                                      .position = bot_position_of(engine),
                                      .level = driver->pilot.level,
                                      .seed = pilot_seed(&driver->pilot),
                                      .found = on_found,
                                      .asker = &driver->pilot};
        search_queue_ask(driver->searches, &search, &driver->job);
    }
    return order == PILOT_ACT;
}

bool driver_is_outside(const struct driver *driver)
{
    return driver->is_outside;
}

void driver_stop(struct driver *driver)
{
    stop_deciding(driver);
    free(driver);
}
