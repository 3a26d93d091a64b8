#include "conform/generate/values.h"

#include "conform/generate/feature_set.h"
#include <math.h>
#include <stdlib.h>

typedef struct float_format {
    int digits;
    int lowest_exponent; /* of a normal value */
    int highest_exponent;
} float_format;

static const float_format float_formats[] = {
    [KARAT_FLOAT32] = {24, -126, 127},
    [KARAT_FLOAT16] = {11, -14, 15},
    [KARAT_BFLOAT16] = {8, -126, 127},
};

bool takes_scale(karat_dtype dtype) {
    return karat_dtype_is_integer(dtype) && karat_dtype_bits(dtype) <= 16;
}

bool is_scaled(const draft *made, const karat_tensor *tensor) {
    const unsigned unscaled = tensor == &made->call.output ? UNSCALED_Y : UNSCALED_X;
    return takes_scale(tensor->dtype) && !(made->signature->flags & unscaled);
}

/* int16 and signed weights have no zero point unless the signature says so. uint8's 0 is an end. */
static size_t chosen_zero_point(const draft *made, const karat_tensor *tensor) {
    const op_call *call = &made->call;
    const bool is_other = tensor == &call->inputs[other_input(call->op)];
    const bool is_weights = is_other && call_has(call, HAS_WEIGHTS);
    if (!(made->signature->flags & OFFSETS) &&
        (tensor->dtype == KARAT_INT16 || (is_weights && tensor->dtype != KARAT_UINT8))) {
        return ZERO_POINT_0;
    }
    const size_t which = tensor == &call->output ? Y_ZERO_POINT
                         : is_other              ? OTHER_ZERO_POINT
                                                 : X_ZERO_POINT;
    const bool alike = made->generator->keeps_quantization || (made->signature->flags & ALIKE);
    const size_t class = made->chosen[alike ? X_ZERO_POINT : which];
    return class == ZERO_POINT_0 && tensor->dtype == KARAT_UINT8 ? ZERO_POINT_ELSEWHERE : class;
}

bool is_symmetric(const draft *made, const karat_tensor *tensor) {
    return chosen_zero_point(made, tensor) == ZERO_POINT_0;
}

bool zero_point_is_at_end(const draft *made, const karat_tensor *tensor) {
    return chosen_zero_point(made, tensor) == ZERO_POINT_AT_END;
}

void outline_quantization(draft *made, karat_tensor *tensor) {
    if (!karat_tensor_is_quantized(tensor)) {
        cover_span(made, tensor, (span){-1, 2});
    }
}

void outline_per_channel(draft *made, karat_tensor *tensor, size_t axis) {
    outline_quantization(made, tensor);
    if (is_scaled(made, tensor) && tensor->shape.sizes[axis] < LONG_COUNT) {
        spread_scales(made, tensor, axis, 1);
    }
}

double draw_between(draft *made, double low, double high) {
    return low + (high - low) * rng_unit(&made->source);
}

double short_decimal(double value) {
    double unit = 1;
    while (fabs(value) * unit < 1000 && unit < 1e20) {
        unit *= 10;
    }
    return round(value * unit) / unit;
}

double power_of_two_below(double value) {
    int exponent = 0;
    frexp(value, &exponent);
    return ldexp(0.5, exponent);
}

bool has_relu(const draft *made) {
    const karat_activation activation = made->call.params.activation;
    return activation == KARAT_ACTIVATION_RELU || activation == KARAT_ACTIVATION_RELU6;
}

span draw_span(draft *made, double magnitude) {
    double lean = draw_between(made, 0.15, 0.55);
    const bool downward = rng_one_in(&made->source, 2);
    if (made->values == NEGATIVE) {
        lean = -1;
    } else if (has_relu(made)) {
        lean = 0.3 + lean / 4;
    } else if (downward) {
        lean = -lean;
    }
    magnitude *= draw_between(made, 0.7, 1.4);
    return (span){(lean - 1) * magnitude, (lean + 1) * magnitude};
}

int64_t nearest_stored(double value, karat_dtype dtype) {
    const int64_t lowest = karat_dtype_lowest(dtype);
    const int64_t highest = karat_dtype_highest(dtype);
    if (!(value > (double)lowest)) {
        return lowest;
    }
    return value >= (double)highest ? highest : (int64_t)round(value);
}

span cover_span(draft *made, karat_tensor *tensor, span reals) {
    const signature *dtypes = made->signature;
    if (!is_scaled(made, tensor)) {
        return reals;
    }
    if (tensor == &made->call.output && dtypes->y_scale != 0) {
        tensor->quantization =
            (karat_quantization){.scale = dtypes->y_scale, .zero_point = dtypes->y_zero_point};
        return reals;
    }
    const double lowest = (double)karat_dtype_lowest(tensor->dtype);
    const double highest = (double)karat_dtype_highest(tensor->dtype);
    const bool symmetric = is_symmetric(made, tensor);
    const bool at_end = zero_point_is_at_end(made, tensor);
    const bool upward = reals.high >= -reals.low;
    const double reach = fmax(reals.high, -reals.low);
    double low = at_end && upward ? 0 : fmin(reals.low, -reach / 16);
    double high = at_end && !upward ? 0 : fmax(reals.high, reach / 16);
    if (!(reach > 1e-25 && reach < 1e25)) {
        low = at_end ? 0 : -0.5;
        high = 1;
    }
    const double exact = symmetric ? fmax(high, -low) / highest : (high - low) / (highest - lowest);
    int64_t zero = nearest_stored(lowest - low / exact, tensor->dtype);
    if (!at_end) {
        zero = KARAT_CLAMP(zero, (int64_t)lowest + 1, (int64_t)highest - 1);
        zero = symmetric ? 0 : labs(zero) < 3 ? 3 : zero;
    }
    tensor->quantization =
        (karat_quantization){.scale = (float)short_decimal(exact), .zero_point = (int32_t)zero};
    return (span){fmax(reals.low, low), fmin(reals.high, high)};
}

void spread_scales(draft *made, karat_tensor *tensor, size_t axis, double ratio) {
    karat_quantization *quantization = &tensor->quantization;
    const size_t count = tensor->shape.sizes[axis];
    float *scales = pool_alloc(made->memory, count, sizeof *scales);
    /* Steps of the golden ratio keep neighbours apart, and channels 256 apart too. */
    double phase = rng_unit(&made->source);
    for (size_t i = 0; i < count; i++) {
        phase = fmod(phase + 0.6180339887, 1);
        scales[i] = (float)short_decimal(quantization->scale * (1 + (ratio - 1) * phase * phase));
    }
    *quantization = (karat_quantization){
        .zero_point = quantization->zero_point, .scales = scales, .axis = (int32_t)axis};
}

void channel_input(draft *made, karat_tensor *tensor) {
    if (!(made->signature->flags & CHANNELED_X) || !is_scaled(made, tensor) ||
        tensor->shape.rank == 0) {
        return;
    }
    const size_t axis = rng_below(&made->source, tensor->shape.rank);
    int32_t *zeros = pool_alloc(made->memory, tensor->shape.sizes[axis], sizeof *zeros);
    for (size_t i = 0; i < tensor->shape.sizes[axis]; i++) {
        const double zero = tensor->quantization.zero_point + draw_between(made, -20, 0);
        zeros[i] = (int32_t)nearest_stored(zero, tensor->dtype);
    }
    spread_scales(made, tensor, axis, 3);
    tensor->quantization.zero_point = 0;
    tensor->quantization.zero_points = zeros;
}

void snap_scale(karat_tensor *tensor) {
    if (tensor->quantization.scale > 0) {
        tensor->quantization.scale = (float)power_of_two_below(tensor->quantization.scale);
    }
}

void set_real(karat_tensor *tensor, size_t index, double real) {
    if (karat_dtype_is_float(tensor->dtype)) {
        tensor_set(tensor, index, real);
    } else {
        const double steps = real / tensor_scale_at(tensor, index);
        const double stored = steps + tensor_zero_point_at(tensor, index);
        tensor_set_integer(tensor, index, nearest_stored(stored, tensor->dtype));
    }
}

/* Unquantized integers of every width, with the ends of the range among them. */
static void fill_integers(draft *made, karat_tensor *tensor) {
    const int64_t lowest = karat_dtype_lowest(tensor->dtype);
    const int64_t highest = karat_dtype_highest(tensor->dtype);
    const size_t bits = karat_dtype_bits(tensor->dtype);
    const bool extreme = made->values == EXTREME;
    for (size_t i = 0, count = tensor_count(tensor); i < count; i++) {
        int64_t value = rng_between(&made->source, lowest, highest);
        if (highest > 1 && extreme && rng_one_in(&made->source, 3)) {
            const int64_t inward = rng_between(&made->source, 0, 1);
            value = value < highest / 2 + lowest / 2 ? lowest + inward : highest - inward;
        } else if (bits > 16) {
            /* Unless the recipe is after wrapping, a product fits. */
            const size_t dropped = rng_below(&made->source, bits / 2 - 2);
            value /= (int64_t)1 << (extreme ? 2 * dropped : bits / 2 + dropped / 2);
        }
        tensor_set_integer(tensor, i, value);
    }
}

void fill_span(draft *made, karat_tensor *tensor, span reals) {
    const size_t count = tensor_count(tensor);
    tensor_allocate(tensor, made->memory);
    reals = cover_span(made, tensor, reals);
    if (karat_dtype_is_float(tensor->dtype)) {
        for (size_t i = 0; i < count; i++) {
            tensor_set(tensor, i, short_decimal(draw_between(made, reals.low, reals.high)));
        }
    } else if (is_scaled(made, tensor)) {
        for (size_t i = 0; i < count; i++) {
            set_real(tensor, i, draw_between(made, reals.low, reals.high));
        }
        if (count >= 8) {
            const size_t at = rng_below(&made->source, count - 3);
            set_real(tensor, at, reals.low * 1.001);
            set_real(tensor, at + 2, reals.high * 1.001);
        }
    } else {
        fill_integers(made, tensor);
    }
}

void fill_near_zero(draft *made, karat_tensor *tensor, int64_t reach) {
    for (size_t i = 0, count = tensor_count(tensor); i < count; i++) {
        const int64_t zero = tensor_zero_point_at(tensor, i);
        const int64_t low = nearest_stored((double)(zero - reach), tensor->dtype);
        const int64_t high = nearest_stored((double)(zero + reach), tensor->dtype);
        tensor_set_integer(tensor, i, rng_between(&made->source, low, high));
    }
}

void fill_levels(draft *made, karat_tensor *tensor, size_t axis, span reals) {
    const size_t levels = tensor->shape.sizes[axis];
    const size_t inner = shape_product(&tensor->shape, axis + 1, tensor->shape.rank);
    const double width = reals.high - reals.low;
    double *level = pool_alloc(made->memory, levels, sizeof *level);
    const bool high_first = reals.high >= -reals.low;
    for (size_t i = 0; i < levels; i++) {
        const double end = (i != 1) == high_first ? reals.high : reals.low;
        level[i] = i < 2 || i + 1 == levels ? end : draw_between(made, reals.low, reals.high);
    }
    for (size_t i = 0, count = tensor_count(tensor); i < count && levels > 0; i++) {
        const double real = level[i / inner % levels] + width * draw_between(made, -0.04, 0.04);
        set_real(tensor, i, short_decimal(fmax(reals.low, fmin(real, reals.high))));
    }
}

void thin_out(draft *made, karat_tensor *tensor) {
    const size_t length = shape_last(&tensor->shape);
    for (size_t i = 0, count = tensor_count(tensor); length > LONG_COUNT && i < count; i++) {
        const size_t at = i % length;
        if (at % 32768 != 0 && at + 2 < length && !rng_one_in(&made->source, length / 32)) {
            set_real(tensor, i, 0);
        }
    }
}

void coarsen(karat_tensor *tensor) {
    for (size_t i = 0; karat_dtype_is_float(tensor->dtype) && i < tensor_count(tensor); i++) {
        const double value = tensor_get(tensor, i);
        tensor_set(tensor, i, copysign(ceil(fabs(value) * 16) / 16, value));
    }
}

size_t dealt_index(const draft *made, size_t index) {
    return index * made->parts + made->part;
}

double special_value(karat_dtype dtype, size_t index) {
    const float_format *format = &float_formats[dtype];
    const double normal = ldexp(1, format->lowest_exponent);
    const double least = ldexp(normal, 1 - format->digits);
    const double most = ldexp(2 - ldexp(1, 1 - format->digits), format->highest_exponent);
    const double list[SPECIAL_COUNT] = {
        NAN,   INFINITY, -INFINITY, -0.0, 0,   least, -least,         1,  -1, most,
        -most, normal,   -2,        3,    0.5, -0.5,  normal - least, -3,
    };
    return list[index % SPECIAL_COUNT];
}

void plant_specials(const draft *made, karat_tensor *tensor, size_t gaps, size_t first) {
    for (size_t i = 0; made->values == SPECIAL && karat_dtype_is_float(tensor->dtype) && i < 7;
         i++) {
        const double special = special_value(tensor->dtype, (first + i + made->part) % 7);
        tensor_set(tensor, tensor_count(tensor) * i / gaps, special);
    }
}

double draw_in_binade(draft *made, karat_dtype dtype, double share) {
    const float_format *format = &float_formats[dtype];
    const int lowest = format->lowest_exponent + 1 - format->digits;
    const int exponent = lowest + (int)(share * (format->highest_exponent - lowest + 1));
    return ldexp(draw_between(made, 1, 1.99), exponent);
}

double step_away(double value, karat_dtype dtype, double steps) {
    const float_format *format = &float_formats[dtype];
    const double rounded = round_to_dtype(value, dtype);
    if (!isfinite(rounded)) {
        return rounded;
    }
    const double normal = ldexp(1, format->lowest_exponent);
    const double step = ldexp(power_of_two_below(fmax(fabs(rounded), normal)), 1 - format->digits);
    return rounded + copysign(step, rounded) * steps;
}
