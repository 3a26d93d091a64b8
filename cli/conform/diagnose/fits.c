/* Causes that show when the errors are fitted to a part of the computation. */
#include "conform/diagnose/mismatch.h"

#include <math.h>

/* Which elements share a factor. A row's constant takes the place of the bias. */
typedef enum grouping { ONE_FACTOR, BY_CHANNEL, BY_ROW } grouping;

/* The errors are taken to be an unknown factor times one of these. */
typedef enum quantity {
    CONSTANT,
    BIAS_SHARE,
    WEIGHT_SUM,
    IMAGE_WEIGHT_SUM,
    PADDING_WEIGHT_SUM,
    INPUT_SUM,
    WHOLE_VALUE,
} quantity;

static double amount_of(const observation *about, quantity which) {
    const double amounts[] = {
        [CONSTANT] = 1,
        [BIAS_SHARE] = about->bias,
        [WEIGHT_SUM] = about->weights,
        [IMAGE_WEIGHT_SUM] = about->weights_on_image,
        [PADDING_WEIGHT_SUM] = about->weights - about->weights_on_image,
        [INPUT_SUM] = about->inputs,
        [WHOLE_VALUE] = about->exact - about->zero_point,
    };
    return amounts[which];
}

typedef struct range {
    double low;
    double high;
} range;

static double noise(const mismatch *facts, const observation *about) {
    double relative = facts->got->dtype == KARAT_FLOAT32 ? 0x1p-16 : 0x1p-7;
    return facts->is_float ? relative * (about->magnitude + fabs(about->got)) + 0x1p-140
                           : 0.5 + about->slack;
}

/* Where the kernel's value lay before it was rounded and clamped. */
static range unrounded(const mismatch *facts, const observation *about) {
    const resolved *params = &facts->sound.params;
    double lowest = facts->is_float ? params->real_min : (double)params->activation_min;
    double highest = facts->is_float ? params->real_max : (double)params->activation_max;
    return (range){about->got == lowest ? -INFINITY : about->got - noise(facts, about),
                   about->got == highest ? INFINITY : about->got + noise(facts, about)};
}

/* How unlikely it is that a model gives a wrong element by chance. */
static double element_bits(const mismatch *facts, const observation *about) {
    range value = unrounded(facts, about);
    if (!about->wrong || isinf(value.high - value.low)) {
        return about->wrong ? 0.75 : 0;
    }
    return fmin(1 + log2(fmax(fabs(about->got - about->want) / noise(facts, about), 1)), 9);
}

typedef struct group_fit {
    range factor;
    double bits;
    double spent; /* the bits of the best element, which is taken to have fixed the factor */
} group_fit;

/* Keeps the factors for which base + factor * amount gives the element. False if none is left. */
static bool narrow(const mismatch *facts, const observation *about, double base, double amount,
                   group_fit *group) {
    range value = unrounded(facts, about);
    if (amount == 0) {
        return base >= value.low && base <= value.high;
    }
    double ends[2] = {(value.low - base) / amount, (value.high - base) / amount};
    group->factor.low = fmax(group->factor.low, fmin(ends[0], ends[1]));
    group->factor.high = fmin(group->factor.high, fmax(ends[0], ends[1]));
    group->bits += element_bits(facts, about);
    group->spent = fmax(group->spent, element_bits(facts, about));
    return group->factor.low <= group->factor.high;
}

/* Whether some factors give every element. `*factor` is the first group's, as near 0 as can be. */
static bool explains(const mismatch *facts, quantity which, grouping by, double *factor) {
    size_t channels =
        by == ONE_FACTOR ? 1 : KARAT_MAX(facts->sound.params.output_channels, (size_t)1);
    size_t count = by == BY_ROW ? facts->count / channels : channels;
    group_fit *groups = pool_alloc(facts->memory, count, sizeof(group_fit));
    for (size_t i = 0; i < count; i++) {
        groups[i].factor = (range){-INFINITY, INFINITY};
    }
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        size_t group = by == BY_ROW ? about->index / channels : about->index % channels;
        double base = about->exact - (by == BY_ROW ? about->bias : 0);
        if (!isfinite(about->got) && about->wrong) {
            return false;
        }
        if (isfinite(about->exact) && isfinite(about->got) &&
            !narrow(facts, about, base, amount_of(about, which), &groups[group])) {
            return false;
        }
    }
    double bits = 0;
    bool pinned = false; /* an output that is clamped throughout fits any large factor */
    for (size_t i = 0; i < count; i++) {
        bits += groups[i].bits - groups[i].spent;
        pinned |= groups[i].spent >= 1;
    }
    range first = groups[0].factor;
    *factor = isfinite(first.high - first.low) ? (first.low + first.high) / 2
                                               : fmin(fmax(0, first.low), first.high);
    return bits >= 10 && pinned && (by != ONE_FACTOR || first.low > 0 || first.high < 0);
}

static bool is_arithmetic(const mismatch *facts) {
    op_form form = facts->sound.params.form;
    return (form == FORM_REAL || form == FORM_FIXED) &&
           (facts->is_float || karat_dtype_is_integer(facts->got->dtype));
}

static bool by_constant(mismatch *facts) {
    const op_call *call = facts->call;
    bool linear = call_has(call, HAS_WEIGHTS);
    bool quantized =
        karat_tensor_is_quantized(&call->inputs[0]) || karat_tensor_is_quantized(&call->output);
    double offset = 0;
    if (!(linear || quantized || !facts->is_float) ||
        !explains(facts, CONSTANT, ONE_FACTOR, &offset) ||
        (!facts->is_float && fabs(offset) < 0.9)) {
        return false;
    }
    if (linear && facts->sound.params.output_channels == 1 && quantized && call->input_count > 2) {
        return conclude(facts, "unexplained",
                        "Every element is off by about %.3g: with one channel, a bias or a zero "
                        "point could do that.",
                        offset);
    }
    return conclude(facts,
                    linear && facts->is_float ? "bias"
                    : quantized               ? "zero_point"
                                              : "unexplained",
                    "Every element is off by about %.3g.", offset);
}

bool by_offsets(mismatch *facts) {
    const op_call *call = facts->call;
    bool linear = call_has(call, HAS_WEIGHTS);
    double factor = 0;
    if (!is_arithmetic(facts)) {
        return false;
    }
    if (by_constant(facts)) {
        return true;
    }
    if (linear && explains(facts, BIAS_SHARE, ONE_FACTOR, &factor) && fabs(factor) > 0.01) {
        return conclude(facts, "bias", "The bias is added about %.3g times.", 1 + factor);
    }
    if (linear && explains(facts, PADDING_WEIGHT_SUM, ONE_FACTOR, &factor)) {
        return conclude(facts, "padding",
                        "The errors are those of padding that is off by about %.3g.", factor);
    }
    bool multiplies = call_has(call, MULTIPLIES);
    if (multiplies && karat_tensor_is_quantized(&call->inputs[0]) &&
        (explains(facts, IMAGE_WEIGHT_SUM, ONE_FACTOR, &factor) ||
         explains(facts, WEIGHT_SUM, ONE_FACTOR, &factor))) {
        return conclude(facts, "zero_point",
                        "The errors are those of an offset of about %.3g in the first input.",
                        factor);
    }
    return multiplies && karat_tensor_is_quantized(&call->inputs[1]) &&
           explains(facts, INPUT_SUM, ONE_FACTOR, &factor) &&
           conclude(facts, "zero_point",
                    "The errors are those of an offset of about %.3g in the second input.", factor);
}

bool by_stray_bias(mismatch *facts) {
    static const double times[] = {0, 2, -1};
    for (size_t i = 0; i < COUNT_OF(times) && call_has(facts->call, HAS_WEIGHTS); i++) {
        double bits = 0;
        for (const observation *about = facts->observed; about < facts->observed_end; about++) {
            range value = unrounded(facts, about);
            double guess = about->exact + (times[i] - 1) * about->bias;
            bool fits = guess >= value.low && guess <= value.high;
            bits += !about->wrong ? 0 : fits ? element_bits(facts, about) : -INFINITY;
        }
        if (bits >= 12) {
            return conclude(facts, "bias", "The wrong elements have %g times their bias.",
                            times[i]);
        }
    }
    return false;
}

/* Whether no error is more than a multiplier of few bits would give. */
static bool errs_slightly(const mismatch *facts) {
    bool slight = !facts->is_float;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        slight &= fabs(about->got - about->want) <= 1 + fabs(amount_of(about, WHOLE_VALUE)) / 256;
    }
    return slight;
}

bool by_channel_fits(mismatch *facts) {
    const op_call *call = facts->call;
    double factor = 0;
    if (!is_arithmetic(facts)) {
        return false;
    }
    bool linear = call_has(call, HAS_WEIGHTS);
    if (errs_slightly(facts)) {
        return explains(facts, WHOLE_VALUE, linear ? BY_CHANNEL : ONE_FACTOR, &factor) &&
               conclude(facts, "rounding",
                        "The errors are those of a multiplier that is slightly off.");
    }
    if (explains(facts, WHOLE_VALUE, ONE_FACTOR, &factor)) {
        return fabs(factor) > 0.1 &&
               conclude(facts, "unexplained", "Every value is about %.4g times what it should be.",
                        1 + factor);
    }
    if (!linear) {
        return false;
    }
    if (explains(facts, CONSTANT, BY_CHANNEL, &factor)) {
        return conclude(facts, "bias", "Each channel is off by a constant of its own.");
    }
    if (call->input_count > 2 && explains(facts, CONSTANT, BY_ROW, &factor)) {
        return conclude(facts, "bias", "Each row, not each channel, has a bias of its own.");
    }
    bool per_channel = call->inputs[1].quantization.scales != NULL ||
                       call->multipliers.multiplier_count > 1 || call->multipliers.shift_count > 1;
    return per_channel && explains(facts, WHOLE_VALUE, BY_CHANNEL, &factor) &&
           conclude(facts, "per_channel", "Each channel is off by a factor of its own.");
}

bool by_lost_carries(mismatch *facts) {
    for (int width = 32; width >= 16 && facts->sound.params.form == FORM_FIXED; width -= 8) {
        double bits = 0;
        for (const observation *about = facts->observed; about < facts->observed_end; about++) {
            range value = unrounded(facts, about);
            double period = ldexp(fabs(about->gain), width);
            double carries = ceil((value.low - about->exact) / period);
            if (about->wrong && isfinite(value.high - value.low)) {
                bool fits =
                    about->exact + carries * period <= value.high && about->magnitude >= period / 2;
                bits +=
                    fits ? fmax(log2(fmin(period, 256) / (value.high - value.low)), 0) : -INFINITY;
            }
        }
        if (bits >= 12) {
            return conclude(facts, "overflow",
                            "The accumulators are off by multiples of 2^%d, as when a sum wraps.",
                            width);
        }
    }
    return false;
}
