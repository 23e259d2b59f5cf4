/* linefall: the terminal client. */
#include <signal.h>
#include <unistd.h>

#include "client/commands/commands.h"
#include "client/commands/console.h"
#include "client/commands/demo.h"

int main(int argc, char **argv)
{
    struct options options;
    enum exit_status status = EXIT_OK;
    if (!options_read(argc, argv, &options, &status)) {
        return (int)status;
    }
    if (options.subcommand >= SUBCOMMAND_EXPORT) {
        return (int)commands_pass_to_server(&options);
    }
    signal(SIGPIPE, SIG_IGN);
    if (commands_cover(&options)) {
        return (int)commands_run(&options);
    }
    if (options.subcommand == SUBCOMMAND_DEMO && !isatty(STDOUT_FILENO)) {
        return (int)demo_run();
    }
    return console_run(&options);
}
