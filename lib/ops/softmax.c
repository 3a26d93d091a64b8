/* softmax and log_softmax. */
#include "backends/portable/draft.h"
#include "backends/portable/real_ends.h"
#include "backends/portable/softmax/fixed.h"
#include "backends/vector/vector.h"
#include "core/parallel.h"
#include "ops/forms.h"
#include <karat/softmax.h>

enum { THREAD_GRAIN = 16 * 1024 };

typedef struct row_plan {
    karat_plan base;
    size_t rows;
    size_t length;
} row_plan;

typedef struct real_plan {
    row_plan rows;
    karat_softmax_kernel *kernel;
    karat_softmax_row_params params;
    karat_real_ends ends;
    size_t thread_scratch;
} real_plan;

typedef struct fixed_plan {
    row_plan rows;
    karat_softmax_s8_kernel *kernel;
    karat_softmax_s8_params params;
    int32_t table[]; /* on the host */
} fixed_plan;

typedef struct row_call {
    const void *plan;
    const void *x;
    void *y;
    void *scratch;
} row_call;

static void real_rows(const void *context, size_t begin, size_t end, size_t thread) {
    const row_call *const call = context;
    const real_plan *const plan = call->plan;
    const size_t n = plan->rows.length;
    float *const buffer =
        plan->ends.write == NULL ? NULL : karat_at(call->scratch, thread * plan->thread_scratch);
    for (size_t first = begin * n; first < end * n; first += n) {
        float *const y = karat_real_output(&plan->ends, call->y, first, buffer);
        plan->kernel(&plan->params, karat_real_input(&plan->ends, call->x, first, y, n), y, n);
        karat_real_commit(&plan->ends, y, call->y, first, n);
    }
}

static karat_status run_real(const karat_plan *base, const void *const *inputs, void *output,
                             void *scratch) {
    karat_parallel_for(base->threads, ((const row_plan *)base)->rows, real_rows,
                       &(row_call){base, inputs[0], output, scratch});
    return KARAT_OK;
}

static void fixed_rows(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const row_call *const call = context;
    const fixed_plan *const plan = call->plan;
    const size_t n = plan->rows.length;
    for (size_t first = begin * n; first < end * n; first += n) {
        plan->kernel(&plan->params, (const int8_t *)call->x + first, (int8_t *)call->y + first, n);
    }
}

static karat_status run_fixed(const karat_plan *base, const void *const *inputs, void *output,
                              void *scratch) {
    karat_parallel_for(base->threads, ((const row_plan *)base)->rows, fixed_rows,
                       &(row_call){base, inputs[0], output, scratch});
    return KARAT_OK;
}

/* Sets the sizes of `rows`. */
static karat_plan_request request_for(const karat_signature *call, const karat_setup *setup,
                                      row_plan *rows) {
    const karat_shape *const shape = &call->a->shape;
    rows->length = shape->rank == 0 ? 1 : shape->sizes[shape->rank - 1];
    rows->rows = shape->rank == 0 ? 1 : karat_shape_product(shape, 0, shape->rank - 1);
    const size_t most = KARAT_MIN(karat_setup_threads(setup), KARAT_MAX(rows->rows, (size_t)1));
    return (karat_plan_request){
        .threads = karat_threads_writing(
            call->y, karat_threads_for(most, rows->rows * rows->length, THREAD_GRAIN)),
        .inputs = {call->a},
        .input_count = 1,
        .output = call->y,
        .elementwise = true,
    };
}

static karat_status prepare_rows(karat_softmax_row_params params, const karat_signature *call,
                                 const karat_real_ends *ends, karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    real_plan draft = {
        .kernel = KARAT_VECTOR_OR(isa, softmax_row, karat_softmax_row),
        .params = params,
        .ends = *ends,
    };
    karat_plan_request request = request_for(call, setup, &draft.rows);
    if (ends->write != NULL && draft.rows.rows > 0) {
        draft.thread_scratch = karat_round_up(draft.rows.length * sizeof(float), KARAT_ALIGNMENT);
    }
    request.run = run_real;
    request.kernel = KARAT_VECTOR_NAME("softmax_f32", isa);
    request.plan_bytes = sizeof draft;
    request.scratch_bytes = request.threads * draft.thread_scratch;
    return karat_plan_from_draft(setup, &request, &draft);
}

static karat_status prepare_real(karat_softmax_row_params params, const karat_signature *call,
                                 karat_setup *setup) {
    const karat_real_ends ends =
        karat_real_ends_for(call->a, call->y, karat_isa_select(setup->max_isa));
    return prepare_rows(params, call, &ends, setup);
}

/* Why the call does not take the fixed-point form, or KARAT_OK. */
static karat_status describe_fixed(const karat_softmax_params *params, const karat_signature *call,
                                   karat_softmax_s8_params *fixed) {
    KARAT_TRY(karat_require_dtype(call, KARAT_INT8));
    if (call->y->quantization.scale != 1.0F / 256 || call->y->quantization.zero_point != INT8_MIN) {
        return KARAT_ERROR_OUTPUT_DTYPE;
    }
    KARAT_TRY(karat_require_fixed(call, params->requantize));
    *fixed = (karat_softmax_s8_params){0};
    if (params->beta > 0 && karat_multiplier_from_ratio(params->beta, call->a->quantization.scale,
                                                        0x1p-26F, &fixed->by) != KARAT_OK) {
        /* So steep that only the maxima count. */
        fixed->by = (karat_multiplier){INT32_MAX, 30};
        return KARAT_OK;
    }
    if (fixed->by.shift < 1 || (fixed->by.shift == 1 && fixed->by.m == 1 << 30)) {
        return KARAT_ERROR_MULTIPLIER;
    }
    fixed->widest_gap = (31 << 26) >> fixed->by.shift;
    return KARAT_OK;
}

static karat_status prepare_fixed(const karat_softmax_s8_params *fixed, const karat_signature *call,
                                  karat_setup *setup) {
    row_plan rows;
    karat_plan_request request = request_for(call, setup, &rows);
    const karat_isa isa = karat_isa_filled_by(karat_isa_select(setup->max_isa), rows.length);
    request.run = run_fixed;
    request.kernel = KARAT_VECTOR_NAME("softmax_s8", isa);
    request.plan_bytes =
        sizeof(fixed_plan) + (KARAT_HOSTED ? KARAT_SOFTMAX_S8_GAPS * sizeof(int32_t) : 0);
    karat_status status = KARAT_OK;
    fixed_plan *const plan = karat_plan_open(setup, &request, &status);
    if (plan == NULL) {
        return status;
    }
    plan->rows.rows = rows.rows;
    plan->rows.length = rows.length;
    plan->kernel = KARAT_VECTOR_OR(isa, softmax_s8_row, karat_softmax_s8_row);
    plan->params = *fixed;
    if (KARAT_HOSTED) {
        for (int32_t gap = 0; gap < KARAT_SOFTMAX_S8_GAPS; gap++) {
            plan->table[KARAT_SOFTMAX_S8_GAPS - 1 - gap] = karat_softmax_s8_exp(fixed, gap);
        }
        plan->params.table = plan->table;
    }
    return KARAT_OK;
}

static karat_status begin(const karat_softmax_params *params, const karat_signature *call,
                          karat_setup *setup) {
    KARAT_TRY(karat_begin_elementwise(call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params));
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, params->requantize));
    return __builtin_isfinite(params->beta) ? KARAT_OK : KARAT_ERROR_PARAMETER;
}

karat_status karat_softmax_prepare(const karat_softmax_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    karat_softmax_s8_params fixed;
    KARAT_TRY(begin(params, &call, setup));
    const karat_status status = describe_fixed(params, &call, &fixed);
    if (status == KARAT_OK) {
        return prepare_fixed(&fixed, &call, setup);
    }
    if (status == KARAT_ERROR_REQUANTIZE && params->requantize != KARAT_REQUANTIZE_DEQUANTIZE) {
        return status;
    }
    return prepare_real((karat_softmax_row_params){params->beta, NULL}, &call, setup);
}

karat_status karat_softmax_prepare_f32(const karat_softmax_params *params, const karat_tensor *x,
                                       const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(begin(params, &call, setup));
    KARAT_TRY(karat_require_dtype(&call, KARAT_FLOAT32));
    return prepare_rows((karat_softmax_row_params){params->beta, NULL}, &call,
                        &(karat_real_ends){0}, setup);
}

karat_status karat_softmax_prepare_s8(const karat_softmax_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    karat_softmax_s8_params fixed;
    KARAT_TRY(begin(params, &call, setup));
    KARAT_TRY(describe_fixed(params, &call, &fixed));
    return prepare_fixed(&fixed, &call, setup);
}

karat_status karat_log_softmax_prepare(const karat_tensor *x, const karat_tensor *y,
                                       karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(karat_begin_elementwise(&call, setup));
    karat_unary_f32_kernel *const log = karat_log_kernel_for(karat_isa_select(setup->max_isa));
    return prepare_real((karat_softmax_row_params){1.0F, log}, &call, setup);
}
