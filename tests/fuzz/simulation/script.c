#include "tests/fuzz/simulation/script.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "tests/fuzz/support/faulty_disk.h"
#include "tests/fuzz/support/stand_ins.h"

static struct stage *const stage = &logbook.stage;
static uv_loop_t *loop;
static const char *options;
static bool is_shown;

static void overhear(const struct guest *guest, const struct reply *reply, const char *line)
{
    if (is_shown) {
        printf("    %d hears %s\n", (int)(guest - stage->guests), line);
    }
    logbook_note_reply(guest, reply, line);
}

void script_cue(char verb, int guest, const char *format, ...)
{
    char text[CLIENT_LINE_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    if (is_shown) {
        printf("%c%d%s\n", verb, guest, text);
    }
    const struct cue cue = {verb, guest, text, strlen(text)};
    logbook_note_cue(&cue);
    stage_follow(stage, &cue);
    logbook_note_settled();
}

void script_do(char verb, int guest, int number)
{
    script_cue(verb, guest, "%d", number);
}

static bool is_here(const struct guest *guest)
{
    return guest->connected && guest->model.self && !guest->dismissed && !guest->wire.closed &&
           !guest->wire.ended;
}

bool script_greet(int guest, bool resumes)
{
    const struct visitor *visitor = &logbook.visitors[guest];
    const struct guest *link = &stage->guests[guest];
    if (is_here(link)) {
        return true;
    }
    if (link->connected) { /* the server has hung up, which is no choice of theirs */
        stage->carrier->cut(&stage->guests[guest].wire);
    }
    char identity[48] = "null";
    if (visitor->identity) {
        snprintf(identity, sizeof identity, "'identity number %d'", visitor->identity);
    }
    script_cue('>', guest,
               "{'type':'hello','protocol':2,'name':'%s','password':'pw','identity':%s,"
               "'resume':'%s','organiser_key':%s}",
               visitor->name, identity, resumes ? link->token : "",
               visitor->is_organiser ? "'" STAGE_ORGANISER_KEY "'" : "null");
    return is_here(link);
}

void script_calm(void)
{
    script_do('m', 0, 0);
    if (stage->threads_held) {
        script_do('h', 0, 0);
    }
}

static void start(bool starts_full)
{
    if (starts_full) {
        faulty_disk_fill_after(0);
    }
    stage_open(stage, loop, &wire_in_memory, options);
    stage->work_max = INT32_MAX; /* a fuzzer's input has a share of time, and a seed has not */
    stage_open_archive(stage);
    FUZZ_REQUIRE(script_greet(HOST, false), "the host cannot get in");
    script_calm();
    script_do('j', 0, starts_full ? DISK_RETRY_MS + 1 : 0);
    script_do('j', 0, 0);
    script_cue('>', HOST, "{'type':'get_tournament'}");
    script_cue('>', HOST, "{'type':'list_standings'}");
    script_cue('>', HOST, "{'type':'get_organiser'}");
}

void script_begin(uint64_t seed, const char *letters, bool shows)
{
    loop = stand_ins_begin();
    stand_ins_seed(seed);
    options = letters;
    is_shown = shows;
    for (int guest = 0; guest < STAGE_GUESTS; guest++) {
        stage->guests[guest].overhear = overhear;
    }
    start(false);
}

void script_restart(bool kills, int changes, bool starts_full)
{
    if (is_shown) {
        printf("%c0%d\n", kills ? 'X' : 'R', changes);
    }
    if (kills) {
        stage_kill(stage, changes);
    } else {
        stage_close(stage);
    }
    logbook_note_stop(kills);
    start(starts_full);
}

void script_end(void)
{
    script_restart(false, 0, false);
    stage_close(stage);
    stand_ins_end();
}
