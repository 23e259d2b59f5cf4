#include "tests/support/door.h"

#include <stdio.h>
#include <stdlib.h>

static int append_words(const char **words, int count, const char *const *more)
{
    for (; more && *more; more++) {
        ck_assert_int_lt(count, DOOR_WORDS_MAX - 1);
        words[count++] = *more;
    }
    words[count] = NULL;
    return count;
}

struct door door_open(const char *const *flags)
{
    const char *words[DOOR_WORDS_MAX] = {"--ssh-port", "0"};
    append_words(words, 2, flags);
    struct door door = {.server = server_start(words)};
    const char *line = strstr(process_output(door.server), "\nssh on 127.0.0.1:");
    ck_assert_ptr_nonnull(line);
    char *rest = NULL;
    door.port = (int)strtol(strchr(line, ':') + 1, &rest, 10);
    ck_assert_int_eq(sscanf(rest, "\nssh host key: %50s", door.fingerprint), 1);
    return door;
}

const char *door_make_key(const char *name)
{
    const char *path = test_path(name);
    ck_assert_int_eq(process_wait(process_start(
                         WORDS("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path))),
                     0);
    return path;
}

const char *const *door_command(struct door_command *command, const char *program, int port,
                                const char *const *arguments)
{
    snprintf(command->port, sizeof command->port, "%d", port);
    const int count = append_words(
        command->words, 0,
        WORDS("/usr/bin/env", program, "-F/dev/null", strcmp(program, "ssh") == 0 ? "-p" : "-P",
              command->port, "-oUserKnownHostsFile=/dev/null", "-oGlobalKnownHostsFile=/dev/null",
              "-oStrictHostKeyChecking=no", "-oIdentityFile=none", "-oIdentitiesOnly=yes",
              "-oLogLevel=ERROR"));
    append_words(command->words, count, arguments);
    return command->words;
}

struct screen *door_ssh(int port, struct screen_options options, const char *const *arguments)
{
    struct door_command command;
    options.argv = door_command(&command, "ssh", port, arguments);
    return screen_start(options);
}

struct screen *door_enter(int port, const char *const *arguments)
{
    struct screen *guest = door_ssh(port, (struct screen_options){0}, arguments);
    screen_wait_for(guest, "main");
    return guest;
}

void door_quit(struct screen *guest)
{
    screen_send(guest, SCREEN_CTRL_C);
    ck_assert_int_eq(screen_wait_exit(guest), 0);
    screen_assert_restored(guest);
}

const char *door_process_file(pid_t pid, const char *name)
{
    static char text[8192];
    snprintf(text, sizeof text, "/proc/%d/%s", (int)pid, name);
    FILE *file = fopen(text, "r");
    const size_t length = file ? fread(text, 1, sizeof text - 1, file) : 0;
    if (file) {
        fclose(file);
    }
    for (char *nul; (nul = memchr(text, '\0', length));) {
        *nul = '\n';
    }
    text[length] = '\0';
    return text;
}

static int add_children(pid_t parent, pid_t found[DOOR_PROCESSES_MAX], int count)
{
    char name[64];
    snprintf(name, sizeof name, "task/%d/children", (int)parent);
    char *rest = (char *)door_process_file(parent, name);
    for (long child; (child = strtol(rest, &rest, 10)) > 0;) {
        ck_assert_int_lt(count, DOOR_PROCESSES_MAX);
        found[count++] = (pid_t)child;
    }
    return count;
}

int door_processes(const struct door *door, pid_t found[DOOR_PROCESSES_MAX])
{
    int count = add_children(door->server->pid, found, 0);
    for (int i = 0; i < count; i++) {
        count = add_children(found[i], found, count);
    }
    return count;
}

void door_wait_for_log(const struct door *door, const char *text)
{
    for (const int64_t start = test_now_ms(); !strstr(process_errors(door->server), text);) {
        screen_pump(0);
        client_pump(0);
        wait_turn(start, text);
    }
}
