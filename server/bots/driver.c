#include "server/bots/driver.h"

#include <stdlib.h>

#include "common/bot/pilot.h"

struct driver {
    struct driver_kit kit;
    struct pilot pilot;
    int seat;
    struct search_job *job; /* a built-in bot's, while it thinks */
};

struct driver *driver_start(const struct driver_kit *kit, const struct setup *setup, int seat)
{
    struct driver *driver = must_alloc(1, sizeof *driver);
    driver->kit = *kit;
    driver->seat = seat;
    driver->pilot = pilot_start(&driver->kit.level, digest_add(setup->seed, (uint64_t)seat));
    driver->pilot.improvises = kit->process != NULL;
    if (kit->process && !settings_suit_outside_bots(&setup->settings)) {
        tbp_session_fail(&kit->process->session, "outside bots need hold and a preview");
    }
    return driver;
}

static void stop_deciding(struct driver *driver)
{
    search_queue_cancel(driver->job);
    driver->job = NULL;
    if (driver->kit.process) {
        tbp_session_end_round(&driver->kit.process->session);
        bot_process_flush(driver->kit.process);
        driver->kit.process = NULL;
    }
}

static void on_found(void *pilot, struct placement placement)
{
    pilot_decide(pilot, placement);
}

static void ask(struct driver *driver, const struct match *match)
{
    const struct driver_kit *kit = &driver->kit;
    if (kit->process) {
        const struct tbp_turn turn =
            tbp_turn_of(match_engine(match, driver->seat), kit->level.action_gap);
        tbp_session_ask(&kit->process->session, &turn);
        return;
    }
    const struct search search = {.room = match,
                                  .position = bot_position_in(match, driver->seat),
                                  .level = kit->level,
                                  .seed = pilot_seed(&driver->pilot),
                                  .found = on_found,
                                  .asker = &driver->pilot};
    if (kit->searches) {
        search_queue_ask(kit->searches, &search, &driver->job);
    } else {
        pilot_decide(&driver->pilot, planner_think(&search.position, &search.level, search.seed));
    }
}

bool driver_step(struct driver *driver, const struct match *match, struct command *command)
{
    if (!match_in_play(match, driver->seat)) {
        stop_deciding(driver);
        return false;
    }
    struct bot_process *process = driver->kit.process;
    struct placement placement;
    *command = (struct command){.type = COMMAND_ACTION, .seat = driver->seat};
    if (process && bot_process_has_failed(process)) {
        command->type = COMMAND_FORFEIT;
        return true;
    }
    if (process && tbp_session_take(&process->session, &placement)) {
        pilot_decide(&driver->pilot, placement);
    }
    const enum pilot_order order =
        pilot_step(&driver->pilot, match_engine(match, driver->seat), &command->action);
    if (order == PILOT_THINK) {
        ask(driver, match);
    }
    return order == PILOT_ACT;
}

struct bot_process *driver_process(const struct driver *driver)
{
    return driver->kit.process;
}

void driver_stop(struct driver *driver)
{
    if (driver) {
        stop_deciding(driver);
        free(driver);
    }
}
