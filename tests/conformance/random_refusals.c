/* A random valid call with one thing made invalid returns an error and writes nothing. */
#include "conform/generate/generate.h"
#include "support/shell.h"

enum { SEEDS = 12, PLAN_BYTES = 1 << 16, POISON = 0xa5 };

static int32_t draw_outside(rng *source, int32_t low, int32_t high) {
    const int32_t choices[] = {low - 1, high + 1, INT32_MIN, INT32_MAX, high + 256, low - 65536};
    return choices[rng_below(source, COUNT_OF(choices))];
}

static bool spoil_tensor(karat_tensor *tensor, size_t way, rng *source) {
    karat_quantization *quantization = &tensor->quantization;
    const float scales[] = {-1, __builtin_inff(), __builtin_nanf("")};
    switch (way) {
    case 0:
        tensor->dtype = draw_outside(source, 0, KARAT_BIT);
        return true;
    case 1:
        tensor->shape.rank = rng_one_in(source, 2) ? KARAT_MAX_RANK + 1 : SIZE_MAX;
        return true;
    case 2:
        tensor->shape = (karat_shape){4, {SIZE_MAX / 2, 3, 5, 7}};
        return true;
    case 3:
        *quantization = (karat_quantization){.scale = scales[rng_below(source, COUNT_OF(scales))]};
        return true;
    case 4:
        quantization->axis = draw_outside(source, -KARAT_MAX_RANK, KARAT_MAX_RANK);
        return quantization->scales != NULL;
    default:
        quantization->zero_point = draw_outside(source, INT16_MIN, INT16_MAX);
        return quantization->scale > 0 && karat_dtype_bits(tensor->dtype) <= 16;
    }
}

static bool spoil_param(op_call *call, const op_param *param, rng *source) {
    op_params *params = &call->params;
    void *field = (char *)params + param->offset;
    const int32_t negative = draw_outside(source, 0, -2) | INT32_MIN;
    if (param->type == PARAM_WORD || field == &params->padding) {
        *(int32_t *)field = draw_outside(source, 0, KARAT_REQUANTIZE_DEQUANTIZE);
    } else if (param->type == PARAM_PAIR) {
        ((int32_t *)field)[rng_below(source, 2)] = negative;
    } else if (param->type == PARAM_FLOAT) {
        *(float *)field = __builtin_nanf("");
    } else if (param->type == PARAM_INT) {
        *(int32_t *)field = field == &params->axis ? draw_outside(source, -6, 5) : negative;
    } else if (field == &params->axes || field == &params->perm) {
        *(op_list *)field = (op_list){1, {draw_outside(source, -6, 5)}};
    } else if (field == &params->step) {
        params->step.values[0] = 0;
    } else if (field == &params->paddings) {
        params->paddings.values[0][1] = negative;
    } else {
        return false;
    }
    return true;
}

static unsigned char *poisoned(size_t bytes, pool *memory) {
    return memset(pool_alloc(memory, bytes + 1, 1), POISON, bytes + 1);
}

static bool is_untouched(const unsigned char *bytes, size_t count) {
    return bytes[0] == POISON && memcmp(bytes, bytes + 1, count) == 0;
}

static void expect_refused(const op_call *call, karat_setup setup, const char *name,
                           const char *what) {
    const karat_status status = call->op->prepare(call, &setup);
    cr_expect_neq(status, KARAT_OK, "%s: a bad %s passed", name, what);
    cr_assert(status == KARAT_OK || is_untouched(setup.memory, PLAN_BYTES), "%s: a bad %s wrote",
              name, what);
    if (status == KARAT_OK) {
        memset(setup.memory, POISON, PLAN_BYTES);
    }
}

static void spoil_prepare(const test_case *valid, karat_setup setup, rng *source) {
    const op_call *call = &valid->call;
    for (size_t way = 0; way < 6; way++) {
        op_call spoiled = *call;
        const size_t which = rng_below(source, call->input_count + 1);
        if (spoil_tensor(which < call->input_count ? &spoiled.inputs[which] : &spoiled.output, way,
                         source)) {
            expect_refused(&spoiled, setup, valid->name,
                           pool_format(&test_memory, "tensor %zu, in way %zu,", which, way));
        }
    }
    for (const op_param *const *param = call->op->params; *param != NULL; param++) {
        op_call spoiled = *call;
        if (spoil_param(&spoiled, *param, source)) {
            expect_refused(&spoiled, setup, valid->name, (*param)->name);
        }
    }
    op_call spoiled = *call;
    spoiled.output.shape = (karat_shape){1, {tensor_count(&call->output) + 1}};
    if (spoiled.output.quantization.scales != NULL) {
        spoiled.output.quantization = (karat_quantization){.scale = 1}; /* they were too few */
    }
    expect_refused(&spoiled, setup, valid->name, "output shape");
    karat_setup small = setup;
    small.memory_bytes = rng_below(source, 8);
    expect_refused(call, small, valid->name, "memory size");
    setup.struct_size = (uint32_t)rng_below(source, 8);
    expect_refused(call, setup, valid->name, "struct size");
}

static void spoil_run(const test_case *valid, karat_setup setup, pool *memory) {
    const op_call *call = &valid->call;
    const size_t bytes = karat_tensor_bytes(&call->output);
    if (bytes == 0 || tensor_count(&call->inputs[0]) == 0 ||
        call->op->prepare(call, &setup) != KARAT_OK) {
        return;
    }
    unsigned char *output = poisoned(bytes, memory);
    unsigned char *scratch = poisoned(setup.scratch_bytes, memory);
    const size_t count = karat_plan_input_count(setup.plan);
    const size_t room = setup.scratch_bytes;
    const void *inputs[OP_MAX_INPUTS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        inputs[i] = call->inputs[i].data;
    }
    bool refused = karat_run(setup.plan, inputs, count + 1, output, scratch, room) != KARAT_OK &&
                   karat_run(setup.plan, inputs, count - 1, output, scratch, room) != KARAT_OK &&
                   karat_run(setup.plan, NULL, count, output, scratch, room) != KARAT_OK &&
                   karat_run(setup.plan, inputs, count, NULL, scratch, room) != KARAT_OK &&
                   karat_run(NULL, inputs, count, output, scratch, room) != KARAT_OK;
    if (room > 0) {
        refused &= karat_run(setup.plan, inputs, count, output, scratch, room - 1) != KARAT_OK &&
                   karat_run(setup.plan, inputs, count, output, NULL, room) != KARAT_OK &&
                   karat_run(setup.plan, inputs, count, scratch, scratch, room) != KARAT_OK;
    }
    inputs[0] = NULL;
    refused &= karat_run(setup.plan, inputs, count, output, scratch, room) != KARAT_OK;
    cr_expect(refused, "%s: a bad run passed", valid->name);
    cr_expect(is_untouched(output, bytes) && is_untouched(scratch, room), "%s: a bad run wrote",
              valid->name);
}

Test(random_refusals, return_an_error_and_write_nothing) {
    for (op_id op = 0; op < OP_COUNT; op++) {
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            pool memory = {0};
            const test_case valid = generate_wild_case(op, seed, 1024, &memory);
            rng source = rng_for(seed, valid.name);
            const karat_setup setup = {.struct_size = sizeof setup,
                                       .memory = poisoned(PLAN_BYTES, &memory),
                                       .memory_bytes = PLAN_BYTES};
            spoil_prepare(&valid, setup, &source);
            spoil_run(&valid, setup, &memory);
            pool_free(&memory);
        }
    }
}
