#include "client/app/host_answers.h"

#include "client/system/files.h"
#include "common/os/disk.h"

enum {
    FILE_SIZE_MAX = 4096
};

#define ANSWERS_FILE path_home(PATH_STATE, "host.json", NULL).text

struct answers {
    const char *name, *password;
    bool ssh;
};

#define OWNER struct answers
static const struct message_table tables[] = {
    {"host", FIELDS({FIELD(name, shown_text), A_NAME},
                    {FIELD(password, text), .max = PASSWORD_BYTES_MAX}, {FIELD(ssh, flag)})},
    {0}};

void host_answers_load(struct plan *plan)
{
    struct buffer text = {0};
    struct answers answers = {0};
    struct message_memory memory = {0};
    int32_t type = 0;
    if (disk_read_text(ANSWERS_FILE, FILE_SIZE_MAX, &text, NULL) && text.length > 0 &&
        schema_decode(tables, text.bytes, text.length, &type, &answers, &memory, NULL) == DECODED) {
        COPY_TEXT(plan->server_name, answers.name);
        COPY_TEXT(plan->password, answers.password);
        plan->ssh_port.given = answers.ssh;
    }
    message_memory_free(&memory);
    buffer_free(&text);
}

bool host_answers_save(const struct plan *plan, struct failure *why)
{
    struct buffer text = {0};
    schema_encode(
        tables, &(struct answers){plan->server_name, plan->password, plan->ssh_port.given}, &text);
    const bool saved = files_replace(ANSWERS_FILE, &text, why);
    buffer_free(&text);
    return saved;
}
