/* The lint's check of includes, on small trees made for it. */
#include "common/util/base.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const struct {
    const char *file, *text, *complaint;
} additions[] = {
    {"tree/server/room/c.c", "#include \"common/util/list.h\"\n", NULL},
    {"tree/server/room/c.c", "#include \"server/room/a.h\"\n", "include each other"},
    {"tree/server/net/d.c", "#include \"server/room/a.h\"\n", "not below it"},
    {"tree/server/archive/d.h", "#include \"server/people/person.h\"\n", "not below it"},
    {"tree/client/ui/d.c", "#include \"common/game/match.h\"\n", "not below it"},
    {"tree/server/new/d.c", "#include \"common/util/list.h\"\n", "does not list"},
    {"tree/common/game/d.c", "#include <time.h>\n", "does not belong"},
};

TEST_EACH(the_lint_refuses_cycles_and_upward_includes, COUNT_OF(additions))
{
    scratch_write("tree/server/room/a.c",
                  "#include \"server/room/a.h\"\n#include \"server/room/b.h\"\n");
    scratch_write("tree/server/room/b.h", "#include \"server/room/c.h\"\n");
    scratch_write("tree/client/main.c", "");
    scratch_write("tree/common/round.c", "");
    scratch_write("tree/protocol/wire/frame.c", "");
    scratch_write(additions[index].file, additions[index].text);
    struct process *lint = process_start(
        WORDS("sh", "-c", "root=$PWD; cd \"$0\" && sh \"$root/.make/check-includes.sh\"",
              test_path("tree")));
    ck_assert_int_eq(process_wait(lint), additions[index].complaint ? 1 : 0);
    if (additions[index].complaint) {
        assert_contains(process_errors(lint), additions[index].complaint);
    }
}
