/* Fitting a draft's output to its inputs. */
#include "conform/generate/values.h"

#include "oracle/oracle.h"
#include <math.h>
#include <stdlib.h>

typedef struct results {
    double *sorted; /* the finite ones, before the activation */
    size_t count;
} results;

static int compare_doubles(const void *a, const void *b) {
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

/* For an op that takes no mix of dtypes. */
static void decode_inputs(op_call *call, pool *memory) {
    for (size_t i = 0; i < call->input_count; i++) {
        const karat_tensor stored = call->inputs[i];
        call->inputs[i] = (karat_tensor){.shape = stored.shape};
        float *reals = tensor_allocate(&call->inputs[i], memory);
        for (size_t k = 0, count = tensor_count(&stored); k < count; k++) {
            reals[k] = (float)tensor_get_real(&stored, k);
        }
    }
}

static results real_results(draft *made) {
    op_call real = made->call;
    real.output = (karat_tensor){.dtype = KARAT_FLOAT32};
    real.params.activation = KARAT_ACTIVATION_NONE;
    real.multipliers = (karat_multipliers){0};
    karat_tensor outputs[OP_MAX_OUTPUTS];
    problem why;
    results found = {0};
    if (!call_resolve(&real, &why)) {
        decode_inputs(&real, made->memory);
    }
    if (!call_resolve(&real, &why) || !oracle_run(&real, made->memory, outputs, &why)) {
        return found;
    }
    const size_t count = tensor_count(&outputs[0]);
    found.sorted = pool_alloc(made->memory, count, sizeof *found.sorted);
    for (size_t i = 0; i < count; i += 1 + count / 4096) {
        if (isfinite(tensor_get(&outputs[0], i))) {
            /* Adding 0 makes the two zeros one, whichever way qsort orders them. */
            found.sorted[found.count++] = tensor_get(&outputs[0], i) + 0.0;
        }
    }
    qsort(found.sorted, found.count, sizeof *found.sorted, compare_doubles);
    return found;
}

/* The span that leaves about this share of the results beyond each end. */
static span inner_span(const results *found, double share) {
    if (found->count == 0) {
        return (span){-1, 1};
    }
    const size_t beyond = found->count < 12 ? 0 : 1 + (size_t)(share * (double)found->count);
    const double margin = found->count < 12 ? 1.3 : 1;
    return (span){found->sorted[beyond] * margin,
                  found->sorted[found->count - 1 - beyond] * margin};
}

static void stretch(karat_tensor *tensor, double factor) {
    if (karat_dtype_is_float(tensor->dtype)) {
        for (size_t i = 0, count = tensor_count(tensor); i < count; i++) {
            tensor_set(tensor, i, short_decimal(tensor_get(tensor, i) * factor));
        }
    } else {
        tensor->quantization.scale = (float)(tensor->quantization.scale * factor);
    }
}

/* The real value at which the activation cuts off above, or 0. */
static double activation_limit(const draft *made) {
    const karat_activation activation = made->call.params.activation;
    return activation == KARAT_ACTIVATION_RELU6 ? 6 : activation == KARAT_ACTIVATION_RELU_N1_TO_1;
}

static void stretch_to_activation(draft *made, results *found, bool keep_ties) {
    op_call *call = &made->call;
    const span most = inner_span(found, 0.12);
    const double reach = activation_limit(made) == 1 ? fmin(most.high, -most.low) : most.high;
    if (activation_limit(made) == 0 || made->values == SPECIAL || most.high == most.low) {
        return;
    }
    const double wanted = activation_limit(made) / fmax(reach, (most.high - most.low) / 3);
    const double factor = keep_ties ? power_of_two_below(wanted * 1.4) : wanted;
    stretch(&call->inputs[0], factor);
    if (made->addend != 0) {
        stretch(&call->inputs[made->addend], factor);
    }
    for (size_t i = 0; i < found->count; i++) {
        found->sorted[i] *= factor;
    }
}

/* A limit that is 0.7 past a whole number of steps tells rounding from truncation. */
static void offset_limit(const draft *made, karat_tensor *tensor) {
    const double limit = activation_limit(made);
    if (limit != 0 && tensor->quantization.scale > 0) {
        const double steps = floor(limit / tensor->quantization.scale) + 0.7;
        tensor->quantization.scale = (float)(limit / steps);
    }
}

/* Unless it is chosen so, the zero point is neither 0 nor another tensor's, which hide mix-ups. */
static void set_apart(draft *made) {
    karat_tensor *y = &made->call.output;
    int32_t *zero = &y->quantization.zero_point;
    const int32_t lowest = (int32_t)karat_dtype_lowest(y->dtype);
    if (is_symmetric(made, y) || zero_point_is_at_end(made, y)) {
        *zero = is_symmetric(made, y) ? 0 : *zero == karat_dtype_highest(y->dtype) ? *zero : lowest;
        return;
    }
    *zero = KARAT_CLAMP(*zero, lowest + 1, (int32_t)karat_dtype_highest(y->dtype) - 1);
    const int32_t step = *zero > 64 || (*zero < 0 && *zero > -64) ? -3 : 3;
    const karat_tensor *inputs = made->call.inputs;
    while (abs(*zero) < 3 || abs(*zero) == abs(inputs[0].quantization.zero_point) ||
           abs(*zero) == abs(inputs[1].quantization.zero_point)) {
        *zero += step;
    }
}

static bool has_free_scale(const draft *made) {
    return is_scaled(made, &made->call.output) && made->signature->y_scale == 0;
}

void fit_output(draft *made) {
    karat_tensor *y = &made->call.output;
    if (made->signature->flags & ALIKE) {
        fit_shared_output(made);
        return;
    }
    if (!has_free_scale(made) && activation_limit(made) == 0) {
        return;
    }
    results found = real_results(made);
    stretch_to_activation(made, &found, false);
    if (!has_free_scale(made)) {
        return;
    }
    span reals = inner_span(&found, 0.03);
    if (zero_point_is_at_end(made, y) && has_relu(made)) {
        reals = (span){0, fmax(reals.high, -reals.low / 8)};
    } else if (is_symmetric(made, y) && reals.low < 0 && reals.high > 0) {
        const double nearer = fmin(reals.high, -reals.low);
        reals.high = fmax(nearer, fmax(reals.high, -reals.low) * 0.7);
        reals.low = -reals.high;
    }
    cover_span(made, y, reals);
    offset_limit(made, y);
    set_apart(made);
    if ((made->signature->flags & CHANNELED_Y) && y->shape.rank > 0) {
        spread_scales(made, y, y->shape.rank - 1, 3);
    }
}

void fit_output_at_ratio(draft *made, double ratio) {
    op_call *call = &made->call;
    karat_tensor *y = &call->output;
    if (ratio == 0 || !has_free_scale(made)) {
        fit_output(made);
        return;
    }
    results found = real_results(made);
    stretch_to_activation(made, &found, true);
    double scale = tensor_scale_at(&call->inputs[0], 0) * ratio;
    if (call_has(call, MULTIPLIES)) {
        scale *= tensor_scale_at(&call->inputs[1], 0);
    }
    const span reals = inner_span(&found, 0.03);
    const double middle =
        (double)(karat_dtype_lowest(y->dtype) + karat_dtype_highest(y->dtype)) / 2;
    const int64_t zero = nearest_stored(middle - (reals.low + reals.high) / 2 / scale, y->dtype);
    y->quantization = (karat_quantization){.scale = (float)scale, .zero_point = (int32_t)zero};
    set_apart(made);
}

void fit_shared_output(draft *made) {
    if (activation_limit(made) != 0) {
        results found = real_results(made);
        stretch_to_activation(made, &found, false);
        offset_limit(made, &made->call.inputs[0]);
    }
    made->call.output.quantization = made->call.inputs[0].quantization;
}
