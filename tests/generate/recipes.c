/* What every op's recipes must be. */
#include "conform/generate/cases.h"
#include "support/shell.h"

Test(recipes, every_op_has_them) {
    for (op_id op = 0; op < OP_COUNT; op++) {
        cr_expect_not_null(generator_of(op_of(op)), "%s has no row in its family's recipes.c",
                           op_of(op)->name);
    }
}

static const feature_set *sets[OP_COUNT];

static void list_sets(void) {
    for (op_id op = 0; op < OP_COUNT; op++) {
        cr_assert_not_null(generator_of(op_of(op)), "%s", op_of(op)->name);
        sets[op] = features_of(op_of(op), &test_memory);
    }
}

/* A word that means nothing to an op is passed over, so a misspelt one would be by all. */
static void expect_known(const char *owner, const char *params, const char *ops, const char *with) {
    const string_list assignments = split_outside_brackets(params, " ", &test_memory);
    const string_list names = split_outside_brackets(ops, " ", &test_memory);
    problem why;
    op_id op = 0;
    for (size_t i = 0; i < assignments.count; i++) {
        holds held = {0};
        for (op = 0; op < OP_COUNT && held.count == 0; op++) {
            holds_add(&held, sets[op], assignments.items[i], &test_memory, &why);
        }
        cr_expect_eq(held.count, 1, "%s: %s", owner, assignments.items[i]);
    }
    for (size_t i = 0; i < names.count; i++) {
        cr_expect(op_find(names.items[i], &op, &why), "%s: %s", owner, why.text);
    }
    size_t which = 0;
    int class = 0;
    for (op = 0; with != NULL && !find_class(sets[op], with, &which, &class); op++) {
        cr_assert_lt(op + 1, OP_COUNT, "%s: %s", owner, with);
    }
}

Test(recipes, name_only_what_exists) {
    list_sets();
    for (op_id op = 0; op < OP_COUNT; op++) {
        const char *signatures = "";
        for (size_t i = 0; i < sets[op]->signature_count; i++) {
            const signature *next = &sets[op]->signatures[i];
            cr_expect(!is_listed(signatures, next->name), "%s: two %s", op_of(op)->name,
                      next->name);
            signatures = pool_format(&test_memory, "%s %s", signatures, next->name);
            expect_known(next->name, next->params, next->ops, NULL);
        }
        cr_expect_str_eq(signatures + 1, generator_of(op_of(op))->signatures);
        const string_list claimed =
            split_outside_brackets(generator_of(op_of(op))->tflite_micro, " ", &test_memory);
        for (size_t i = 0; i < claimed.count; i++) {
            cr_expect(is_listed(signatures, claimed.items[i]), "%s: %s", op_of(op)->name,
                      claimed.items[i]);
        }
        for (size_t i = 0; i < sets[op]->recipe_count; i++) {
            const recipe *next = sets[op]->recipes[i];
            expect_known(next->name, next->params, next->ops, next->with);
            expect_known(next->name, next->each, NULL, NULL);
        }
    }
}

Test(recipes, lay_out_every_signature_with_its_dtypes) {
    const generate_request request = {0};
    for (op_id op = 0; op < OP_COUNT; op++) {
        pool memory = {0};
        scope allowed;
        problem why;
        cr_assert(scope_open(&allowed, &request, op, &memory, &why));
        case_list list = {&allowed, &memory, .count = 0};
        for (size_t i = 0; i < allowed.set->signature_count; i++) {
            const char *name = allowed.set->signatures[i].name;
            draft made;
            if (!allowed.signatures[i].wanted) {
                continue;
            }
            cr_assert(list_case(&list,
                                (listed_case){usual_choice(&allowed.signatures[i], 0), "", NULL},
                                100),
                      "%s/%s: %s", op_of(op)->name, name, list.obstacle.text);
            draft_outline(&allowed, &list.cases[list.count - 1].wanted, &memory, &made, &why);
            cr_expect_eq(made.measured.classes[DTYPES], allowed.set->signatures[i].class, "%s/%s",
                         op_of(op)->name, name);
        }
        pool_free(&memory);
    }
}

Test(recipes, measure_any_call) {
    for (op_id op = 0; op < OP_COUNT; op++) {
        for (uint64_t seed = 0; seed < 12; seed++) {
            pool memory = {0};
            const test_case wild = generate_wild_case(op, seed, 256, &memory);
            call_feature list[MOST_FEATURES];
            for (size_t i = call_features(&wild.call, &memory, list); i-- > 0;) {
                cr_expect_not_null(list[i].words, "%s: %s", wild.name, list[i].name);
            }
            pool_free(&memory);
        }
    }
}

static bool expect_telling_end(void *context, test_case *made, pool *memory, problem *why) {
    (void)memory, (void)why;
    const karat_tensor *y = &made->expect;
    const size_t last = tensor_count(y) - 1;
    if (strstr(made->name, "_tail") != NULL) {
        cr_expect(tensor_get(y, last) != 0 && tensor_get(y, last) != tensor_zero_point_at(y, last),
                  "%s ends on a zero", made->name);
        ++*(size_t *)context;
    }
    return true;
}

Test(recipes, a_tail_case_ends_on_a_value_that_must_be_stored) {
    const op_id ops[] = {OP_WHERE_ZEROS, OP_WHERE, OP_LESS, OP_MUL, OP_FLOOR, OP_CLAMP, OP_SLICE};
    for (size_t i = 0; i < 2 * COUNT_OF(ops); i++) {
        const generate_request request = {.count = 80,
                                          .thorough = true,
                                          .has_dtype = true,
                                          .dtype = i % 2 ? KARAT_INT8 : KARAT_FLOAT32,
                                          .max_bytes = 2048};
        size_t made = 0;
        size_t tails = 0;
        problem why;
        cr_assert(generate_cases(&request, ops[i / 2], expect_telling_end, &tails, &made, &why));
        cr_expect_geq(tails, 17, "%s", op_of(ops[i / 2])->name);
    }
}
