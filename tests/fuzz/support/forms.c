/* Each table is private to its decoder, so we decode nothing and note which table was passed on. */
#include "tests/fuzz/support/forms.h"

#include "protocol/wire/message.h"
#include "server/tournament/step.h"
#include "tests/fuzz/support/fuzz.h"

static const struct message_table *last_used;

enum decoding note_table(const struct message_table *forms, const char *line, size_t length,
                         int *type, void *target, struct message_memory *memory,
                         struct failure *why) STANDS_IN_FOR(schema_decode);
enum decoding real_decode(const struct message_table *forms, const char *line, size_t length,
                          int *type, void *target, struct message_memory *memory,
                          struct failure *why) IS_THE_REAL(schema_decode);

enum decoding note_table(const struct message_table *forms, const char *line, size_t length,
                         int *type, void *target, struct message_memory *memory,
                         struct failure *why)
{
    last_used = forms;
    return real_decode(forms, line, length, type, target, memory, why);
}

const struct message_table *forms_of_requests(void)
{
    request_decode("", 0, &(struct request){0}, &(struct failure){0});
    return last_used;
}

const struct message_table *forms_of_replies(void)
{
    reply_decode("", 0, &(struct reply){0}, &(struct failure){0});
    return last_used;
}

const struct message_table *forms_of_steps(void)
{
    step_decode("", 0, &(struct step){0}, &(struct failure){0});
    return last_used;
}
