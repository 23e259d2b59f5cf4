#include "server/room/outside_bot.h"

#include "common/util/text.h"
#include "server/bots/bot_process.h"
#include "server/room/round.h"

enum {
    THINK_MS = 100,    /* a bot that searches has nothing to suggest in the instant after `start` */
    START_GAP_MS = 10, /* between the starts of several, each of which holds the loop briefly */
};

static void tell_of_failure(const struct member *member)
{
    const struct room *room = member->room;
    const struct person *bot = member->person;
    struct failure news;
    failure_set(&news, "%s: %s", member_is_in_play(member) ? "forfeits" : "cannot play",
                member->process->session.failure.text);
    log_problem(room->rooms->log, "the bot %s %s", bot->name, news.text);
    char line[CHAT_CHARACTERS_MAX + 1];
    text_copy_safe(line, sizeof line, news.text);
    room_announce(room, &(struct reply){.type = REPLY_CHAT, .chat = {bot->id, bot->name, line}});
}

static void on_changed(struct bot_process *process)
{
    const struct member *member = process->options.owner;
    if (bot_process_has_failed(process)) {
        tell_of_failure(member);
    }
    room_changed(member->room);
}

void outside_bot_prepare(struct member *member)
{
    const struct rooms *rooms = member->room->rooms;
    const struct person *bot = member->person;
    if (!bot->bot.command || (member->process && !bot_process_has_failed(member->process))) {
        return;
    }
    bot_process_dismiss(member->process);
    member->process = bot_process_start(&(struct bot_process_options){
        .loop = rooms->searches->loop,
        .command = bot->bot.command,
        .name = bot->name,
        .transcript = rooms->transcript,
        .think_ms = THINK_MS,
        .delay_ms = bot->id % OUTSIDE_BOT_SEATS_MAX * START_GAP_MS,
        .changed = on_changed,
        .owner = member,
    });
}

const char *outside_bot_program(const struct member *member)
{
    const char *program = member->process ? member->process->session.program : "";
    return *program ? program : NULL;
}
