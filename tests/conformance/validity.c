/* The oracle and the library decide shapes and validity apart. Here each checks the other. */
#include "conform/generate/generate.h"
#include "oracle/resolved.h"
#include "support/shell.h"

enum { SEEDS = 24, CHANGES = 60 };

static int32_t small_number(rng *source) {
    return (int32_t)rng_below(source, 12) - 4;
}

static void change_shape(karat_shape *shape, rng *source) {
    const size_t axis = rng_below(source, KARAT_MAX_RANK);
    if (axis < shape->rank) {
        const size_t sizes[] = {0, 1, shape->sizes[axis] + 1, shape->sizes[axis] * 2};
        shape->sizes[axis] = sizes[rng_below(source, COUNT_OF(sizes))];
    } else if (rng_one_in(source, 2) || shape->rank == 0) {
        shape->sizes[shape->rank++] = 1;
    } else {
        shape->rank--;
    }
}

static void change_tensor(karat_tensor *tensor, bool is_input, rng *source, pool *memory) {
    static const float scales[] = {0, 1, 0x1p-8F, 0x1p-15F, 0.3F, 1e-12F, 1e12F, 1e-38F, 3e38F};
    karat_quantization *quantization = &tensor->quantization;
    const size_t way = rng_below(source, 5);
    if (way == 0) {
        tensor->dtype = (karat_dtype)rng_below(source, DTYPE_COUNT);
    } else if (way == 1) {
        quantization->zero_point = rng_one_in(source, 2) ? 0 : small_number(source) * 40;
    } else if (way == 2 || !is_input) {
        *quantization = (karat_quantization){.scale = scales[rng_below(source, COUNT_OF(scales))]};
    } else if (way == 3 && tensor->shape.rank > 0) {
        const size_t axis = rng_below(source, tensor->shape.rank);
        float *each = pool_alloc(memory, tensor->shape.sizes[axis] + 1, sizeof(float));
        karat_fill_f32(each, 0.25F, tensor->shape.sizes[axis]);
        *quantization = (karat_quantization){.scales = each, .axis = (int32_t)axis};
    } else if (quantization->scales == NULL) {
        change_shape(&tensor->shape, source);
    }
    if (is_input) {
        tensor_allocate(tensor, memory);
    }
}

static void change_param(op_call *call, const op_param *param, rng *source) {
    int32_t *field = (int32_t *)((char *)&call->params + param->offset);
    const int32_t number = small_number(source);
    if (param->type == PARAM_BOOL) {
        *field = !*field;
    } else if (param->type == PARAM_INT || param->type == PARAM_WORD) {
        *field = number;
    } else if (param->type == PARAM_FLOAT) {
        *(float *)field = (float)number / 2;
    } else if (param->type == PARAM_NUMBER) {
        *(op_number *)field = (op_number){.real = (float)number / 4};
    } else if (param->type == PARAM_PAIR) {
        field[rng_below(source, 2)] = number;
    } else if (param->type == PARAM_PADDING) {
        call->params.padding.mode = (karat_padding)rng_below(source, 3);
        call->params.padding.cells[rng_below(source, 4)] = number;
    } else if (param->type != PARAM_MULTIPLIER && param->type != PARAM_SHIFT) {
        /* Lists start with their count. */
        const size_t entry = rng_below(source, 5);
        field[entry] = entry == 0 ? (int32_t)rng_below(source, KARAT_MAX_RANK + 1) : number;
    }
}

static void change(op_call *call, rng *source, pool *memory) {
    size_t params = 0;
    while (call->op->params[params] != NULL) {
        params++;
    }
    const size_t which = rng_below(source, call->input_count + 1 + params);
    if (which < call->input_count) {
        change_tensor(&call->inputs[which], true, source, memory);
    } else if (which == call->input_count) {
        change_tensor(&call->output, false, source, memory);
    } else {
        change_param(call, call->op->params[which - call->input_count - 1], source);
    }
}

static karat_status ask_library(op_call *call) {
    karat_setup setup = {.struct_size = sizeof setup, .max_isa = KARAT_ISA_PORTABLE};
    const karat_status status = call->op->shape(call, &call->output.shape);
    return status == KARAT_OK ? call->op->prepare(call, &setup) : status;
}

/* Returns whether the call is valid. */
static bool expect_agreement(op_call *call, const char *name) {
    problem why = {0};
    op_call theirs = *call;
    const karat_status status = ask_library(&theirs);
    const bool valid = call_resolve(call, &why);
    cr_expect_eq(valid, status == KARAT_OK, "%s: the library says \"%s\", and the oracle \"%s\"",
                 name, karat_status_text(status), valid ? "valid" : why.text);
    cr_expect(!valid || status != KARAT_OK ||
                  karat_shape_equal(&call->output.shape, &theirs.output.shape),
              "%s: the library gives %s, and the oracle %s", name,
              shape_text(&theirs.output.shape, &test_memory),
              shape_text(&call->output.shape, &test_memory));
    return valid;
}

Test(validity, is_the_same_for_the_oracle_and_the_library) {
    for (op_id op = 0; op < OP_COUNT; op++) {
        size_t counts[2] = {0};
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            pool memory = {0};
            const test_case drawn = generate_wild_case(op, seed, 512, &memory);
            rng source = rng_for(seed, drawn.name);
            /* An output's scales are as many as its old shape needs. */
            for (size_t i = 0; i < CHANGES && drawn.call.output.quantization.scales == NULL; i++) {
                op_call call = drawn.call;
                for (size_t times = i % 3; times-- > 0;) {
                    change(&call, &source, &memory);
                }
                counts[expect_agreement(&call, pool_format(&memory, "%s, %zu", drawn.name, i))]++;
            }
            pool_free(&memory);
        }
        cr_expect(counts[0] >= 20 && counts[1] >= 20, "%s: %zu invalid and %zu valid calls",
                  op_of(op)->name, counts[0], counts[1]);
    }
}
