/* An op that lacks a row, a definition or faults must not pass unseen. */
#include "conform/faults/fault.h"
#include "oracle/definition.h"
#include "support/shell.h"

static bool takes(const op_def *op, const char *param) {
    return op_param_named(op, param) != NULL;
}

Test(families, give_each_op_a_row_whose_traits_fit_its_params) {
    for (op_id id = 0; id < OP_COUNT; id++) {
        const op_def *op = op_of(id);
        cr_assert_not_null(op, "op %d has no row", id);
        const op_traits traits = op->traits;
        cr_expect_eq(__builtin_popcount(traits & EVERY_OP), 1, "%s", op->name);
        cr_expect_eq(takes(op, "activation"), (traits & HAS_ACTIVATION) != 0, "%s", op->name);
        cr_expect_eq(takes(op, "dilation"), (traits & HAS_DILATION) != 0, "%s", op->name);
        cr_expect_eq(takes(op, "stride"), (traits & HAS_WINDOW) != 0, "%s", op->name);
        cr_expect_eq(op->states > 0, (traits & HAS_STATE) != 0, "%s", op->name);
    }
}

Test(families, give_each_op_a_definition) {
    for (op_id id = 0; id < OP_COUNT; id++) {
        const op_def *op = op_of(id);
        const definition *own = family_definitions[op->family];
        cr_assert(own != NULL && own->measure != NULL, "%s", op->name);
        const shell_result library = shell("karat run %s %s", op->name, op->example);
        const shell_result oracle = shell("karat gen %s %s --out %s && karat check %s", op->name,
                                          op->example, op->name, op->name);
        cr_expect(library.status == 0 && oracle.status == 0, "%s: %s%s%s", op->name, library.err,
                  oracle.out, oracle.err);
    }
}

Test(families, give_each_op_faults_beyond_those_of_every_op) {
    mistake *mistakes = NULL;
    const size_t count = all_mistakes(&test_memory, &mistakes);
    for (op_id op = 0; op < OP_COUNT; op++) {
        size_t particular = 0;
        for (const mistake *which = mistakes; which < mistakes + count; which++) {
            const bool general = which->what->ops == EVERY_OP && which->what->only == NULL;
            particular += !general && mistake_is_scored(which, op);
        }
        cr_expect_gt(particular, 0, "%s", op_of(op)->name);
    }
}

Test(families, list_each_mistake_once) {
    mistake *mistakes = NULL;
    const size_t count = all_mistakes(&test_memory, &mistakes);
    for (const mistake *which = mistakes; which < mistakes + count; which++) {
        for (const mistake *other = mistakes; other < which; other++) {
            if (other->what == which->what) {
                cr_assert_neq(other->variant, which->variant, "%s", which->what->mistake);
            }
        }
    }
}

static void expect_possible(const mistake_set *sets) {
    mistake *mistakes = NULL;
    const size_t count = all_mistakes(&test_memory, &mistakes);
    for (const mistake_set *next = sets; next != NULL && next->title != NULL; next++) {
        for (const op_id *op = next->ops; *op != OP_COUNT; op++) {
            bool found = false;
            for (const mistake *which = mistakes; which < mistakes + count && !found; which++) {
                found = fault_concerns(which->what, *op) &&
                        strstr(mistake_title(which, &test_memory), next->title) != NULL;
            }
            cr_expect(found, "%s: %s", op_of(*op)->name, next->title);
        }
    }
}

Test(families, name_for_an_op_only_mistakes_that_it_could_have) {
    for (const family_faults *const *own = own_faults; *own != NULL; own++) {
        expect_possible((*own)->exemptions);
        expect_possible((*own)->inherited);
    }
}
