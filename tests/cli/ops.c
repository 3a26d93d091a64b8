#include "model/op.h"
#include "support/shell.h"

Test(ops_command, lists_every_op_and_its_example_runs) {
    const char *list = pool_format(&test_memory, "\n%s", shell("karat ops").out);
    for (op_id id = 0; id < OP_COUNT; id++) {
        const op_def *op = op_of(id);
        expect_contains(list, pool_format(&test_memory, "\n%s ", op->name));
        const shell_result entry = shell("karat ops %s", op->name);
        for (size_t i = 0; op->params[i]; i++) {
            expect_contains(entry.out, op->params[i]->name);
        }
        const char *example = strstr(entry.out, "karat run ");
        cr_assert_not_null(example, "%s has no example", op->name);
        expect_status(shell("%s", example), 0);
    }
}

Test(ops_command, suggests_the_nearest_op) {
    const shell_result result = shell("karat ops fully_conected");
    expect_status(result, 2);
    expect_contains(result.err, "\"fully_connected\"");
}

Test(ops_command, the_manuals_page_is_current) {
    const shell_result result = shell("karat ops --markdown | diff \"$SOURCE/docs/ops.md\" -");
    cr_expect_eq(result.status, 0, "run karat ops --markdown > docs/ops.md\n%s", result.out);
}
