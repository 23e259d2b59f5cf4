#include "tests/fuzz/support/ssh_words.h"

#include <string.h>

#include "common/name.h"
#include "protocol/wire/ssh_command.h"
#include "server/runtime/options.h"
#include "server/ssh/guest.h"
#include "tests/fuzz/support/fuzz.h"

enum {
    ARGUMENTS_MAX = 32
};

void ssh_words_try_guest(const char *text)
{
    struct guest guest = {0};
    struct failure why;
    guest_set_name(&guest, text);
    guest_set_term(&guest, text);
    guest_set_software(&guest, text);
    fuzz_require_safe(guest.name);
    FUZZ_REQUIRE(name_check(guest.name, PLAYER_NAME_COLUMNS_MAX, &why), "%s", why.text);
    FUZZ_REQUIRE(!strpbrk(guest.term, "/= \n") && guest.term[0] != '.',
                 "%s may lead out of the terminal database", guest.term);
    const struct words command = ssh_command(text, 22);
    const char *host = strchr(command.text, '@');
    fuzz_require_safe(command.text);
    FUZZ_REQUIRE(!strpbrk(host, " ;&|$`'\"<>()*?\\"), "a shell would act on %s", command.text);
}

void ssh_words_try_command_line(char *text)
{
    char *arguments[ARGUMENTS_MAX + 1] = {text};
    int count = 1;
    char *rest = NULL;
    for (char *word = strtok_r(text, " ", &rest); word && count < ARGUMENTS_MAX;
         word = strtok_r(NULL, " ", &rest)) {
        arguments[count++] = word;
    }
    struct server_options options;
    struct failure why = {""};
    if (server_options_parse(count, arguments, &options, &why)) {
        FUZZ_REQUIRE(options.ssh_port <= UINT16_MAX && options.ssh_guests > 0 &&
                         options.ssh_timeout > 0,
                     "the gateway would refuse what the server took");
    } else {
        FUZZ_REQUIRE(why.text[0], "a refusal gives no cause");
    }
}
