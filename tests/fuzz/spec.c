/* Fuzzes the reader of YAML specs, and with it the library's checks of a call. */
#include "format/spec.h"
#include "format/suite.h"
#include "round_trip.h"

/* 3.0 comes back as 3, which is other text for the same number. */
static bool same_param(const op_param *param, const op_call *a, const op_call *b) {
    if (param_equal(param, a, b)) {
        return true;
    }
    const op_number *x = (const void *)((const char *)&a->params + param->offset);
    const op_number *y = (const void *)((const char *)&b->params + param->offset);
    return param->type == PARAM_NUMBER && x->real == y->real &&
           op_number_whole(*x, 0) == op_number_whole(*y, 0);
}

static void require_round_trip(const test_case *first, pool *memory) {
    static const problem changed = {"a param changed on its way through a file"};
    const char *path = fuzz_path("copy.yaml", memory);
    output_file file;
    problem why;
    require(output_open(&file, path, &why), &why);
    spec_print_json(file.stream, first);
    test_case second;
    require(output_commit(&file, &why) && case_from_arguments(&(string_list){&path, 1}, NULL, NULL,
                                                              NULL, memory, &second, &why),
            &why);
    for (size_t i = 0; i < first->call.input_count; i++) {
        require_same_tensor(&first->call.inputs[i], &second.call.inputs[i]);
    }
    for (const op_param *const *param = first->call.op->params; *param; param++) {
        require(same_param(*param, &first->call, &second.call), &changed);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pool memory = {0};
    const char *path = fuzz_file("input.yaml", data, size, &memory);
    suite *cases = NULL;
    problem why;
    require(suite_open(&(string_list){&path, 1}, NULL, &cases, &why), &why);
    test_case next;
    for (suite_step step = SUITE_CASE; step != SUITE_END;) {
        step = suite_next(cases, &memory, &next, &why);
        if (step == SUITE_CASE) {
            require_round_trip(&next, &memory);
        }
    }
    suite_close(cases);
    pool_free(&memory);
    return 0;
}
