#include <signal.h>
#include <stdio.h>

#include "common/os/paths.h"
#include "common/util/text.h"
#include "common/version.h"
#include "server/bot_duels/bot_duels.h"
#include "server/export/backup.h"
#include "server/export/export.h"
#include "server/replays/replay_analysis.h"
#include "server/replays/replay_fumen.h"
#include "server/replays/replay_runner.h"
#include "server/runtime/options.h"
#include "server/runtime/serve.h"
#include "server/support/pool.h"

static void print_help(void)
{
    struct buffer help = {0};
    server_options_help(&help);
    fputs(help.bytes, stdout);
    buffer_free(&help);
}

static bool export(const char *directory, const char *folder, struct failure *why)
{
    return export_write(directory, folder, why) &&
           printf("Exported the results. Open %s in a browser.\n", PATH_IN(folder, "index.html")) >
               0;
}

static bool work_on_club(const struct server_options *options, struct failure *why)
{
    const struct path directory =
        options->data_dir ? path_of("%s", options->data_dir) : path_home(PATH_DATA, "", why);
    if (!directory.text[0]) {
        return options->data_dir && FAIL(why, "--data-dir is empty");
    }
    if (options->export_to) {
        return export(directory.text, options->export_to, why);
    }
    return options->backup
               ? backup_write(directory.text, options->backup, why)
               : backup_restore(directory.text, options->restore, options->replace, why);
}

static bool run(const struct server_options *options, struct failure *why)
{
    if (options->export_to || options->backup || options->restore) {
        return work_on_club(options, why);
    }
    if (options->verify) {
        return replay_runner_verify(options->verify, why);
    }
    if (options->analyse) {
        return replay_analysis_print(options->analyse, options->terms.json, why);
    }
    if (options->fumen) {
        return replay_fumen_print(options->fumen, max_int(options->seat, 0), why);
    }
    return options->arena ? arena_run(&options->terms, why) : serve(options, why);
}

int main(int argc, char **argv)
{
    struct server_options options;
    struct failure why;
    if (!server_options_parse(argc, argv, &options, &why)) {
        fprintf(stderr, "linefall-server: %s (see --help)\n", why.text);
        return EXIT_USAGE;
    }
    /* A lost peer or a full disk is an error to handle, not a reason to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    pool_prepare();
    if (options.help) {
        print_help();
    } else if (options.version) {
        puts("linefall-server " LINEFALL_VERSION);
    } else if (!run(&options, &why)) {
        char safe[sizeof why.text]; /* it may quote a file */
        text_copy_safe(safe, sizeof safe, why.text);
        fprintf(stderr, "linefall-server: %s\n", safe);
        return EXIT_FAILED;
    }
    return EXIT_OK;
}
