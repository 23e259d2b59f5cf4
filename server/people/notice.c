#include "server/people/notice.h"

#include <string.h>

#define BLANK "{0}"

/* Each sentence has one BLANK. */
static const struct {
    const char *reason, *sentence;
} notices[] = {
    [NOTICE_KICKED] = {"kicked", "You were kicked from {0}. You can come back in a minute."},
    [NOTICE_ROOM_GONE] = {"room_gone", "{0} closed while you were away."},
    [NOTICE_ROOM_IS_OPEN] = {"room_is_open",
                             "{0} was here already, and has no password. Anyone can come in."},
    [NOTICE_SEAT_LOST] = {"seat_lost", "Your seat in {0} was not kept, so your wins start again."},
    [NOTICE_RESTARTED] = {"restarted",
                          "The server restarted. {0} has kept its settings and score."},
    [NOTICE_CANCELLED] = {"cancelled", "The organiser has cancelled {0}."},
};

void notice_send(const struct person *person, enum notice_reason notice, const char *name)
{
    const char *sentence = notices[notice].sentence;
    const char *blank = strstr(sentence, BLANK);
    struct failure message;
    failure_set(&message, "%.*s%s%s", (int)(blank - sentence), sentence, name,
                blank + strlen(BLANK));
    if (person->peer) {
        peer_send(person->peer,
                  &(struct reply){.type = REPLY_NOTICE,
                                  .notice = {notices[notice].reason, message.text, &name, 1}});
    }
}
