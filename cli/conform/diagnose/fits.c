/* Causes that show when the errors are fitted to a part of the computation. */
#include "conform/diagnose/mismatch.h"

#include <math.h>

typedef enum grouping { ONE_FACTOR, BY_CHANNEL, BY_ROW } grouping;

/* The errors are taken to be an unknown factor times a quantity. */
typedef struct model {
    double (*quantity)(const observation *about);
    grouping groups;
    bool without_bias;
} model;

static double constant(const observation *about) {
    (void)about;
    return 1;
}

static double weight_sum(const observation *about) {
    return about->weights_on_image;
}

static double whole_weight_sum(const observation *about) {
    return about->weights;
}

static double padding_weight_sum(const observation *about) {
    return about->weights - about->weights_on_image;
}

static double input_sum(const observation *about) {
    return about->inputs;
}

static double bias_share(const observation *about) {
    return about->bias;
}

static double whole_value(const observation *about) {
    return about->exact - about->zero_point;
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
    double dearest; /* the element that is taken to have gone into the factor */
} group_fit;

static bool narrow(const mismatch *facts, model guess, const observation *about, group_fit *group) {
    range value = unrounded(facts, about);
    double base = about->exact - (guess.without_bias ? about->bias : 0);
    double quantity = guess.quantity(about);
    if (quantity == 0) {
        return base >= value.low && base <= value.high;
    }
    double ends[2] = {(value.low - base) / quantity, (value.high - base) / quantity};
    group->factor.low = fmax(group->factor.low, fmin(ends[0], ends[1]));
    group->factor.high = fmin(group->factor.high, fmax(ends[0], ends[1]));
    group->bits += element_bits(facts, about);
    group->dearest = fmax(group->dearest, element_bits(facts, about));
    return group->factor.low <= group->factor.high;
}

/* Whether some factors give every element. `*factor` is the first group's, as near 0 as can be. */
static bool explains(const mismatch *facts, model guess, double *factor) {
    size_t channels =
        guess.groups == ONE_FACTOR ? 1 : KARAT_MAX(facts->sound.params.output_channels, (size_t)1);
    size_t count = guess.groups == BY_ROW ? facts->count / channels : channels;
    group_fit *groups = pool_alloc(facts->memory, count, sizeof(group_fit));
    for (size_t i = 0; i < count; i++) {
        groups[i].factor = (range){-INFINITY, INFINITY};
    }
    for (const observation *about = facts->observations;
         about < facts->observations + facts->observation_count; about++) {
        size_t group = guess.groups == BY_ROW ? about->index / channels : about->index % channels;
        if (!isfinite(about->got) && about->wrong) {
            return false;
        }
        if (isfinite(about->exact) && isfinite(about->got) &&
            !narrow(facts, guess, about, &groups[group])) {
            return false;
        }
    }
    double bits = 0;
    bool pinned = false; /* an output that is clamped throughout fits any large factor */
    for (size_t i = 0; i < count; i++) {
        bits += groups[i].bits - groups[i].dearest;
        pinned |= groups[i].dearest >= 1;
    }
    range first = groups[0].factor;
    *factor = isfinite(first.high - first.low) ? (first.low + first.high) / 2
                                               : fmin(fmax(0, first.low), first.high);
    return bits >= 10 && pinned && (guess.groups != ONE_FACTOR || first.low > 0 || first.high < 0);
}

static bool is_arithmetic(const mismatch *facts) {
    op_form form = facts->sound.params.form;
    return (form == FORM_REAL || form == FORM_FIXED) &&
           (facts->is_float || karat_dtype_is_integer(facts->got->dtype));
}

static bool by_constant(const mismatch *facts, diagnosis *result) {
    const op_call *call = facts->call;
    bool linear = call_has(call, HAS_WEIGHTS);
    bool quantized =
        karat_tensor_is_quantized(&call->inputs[0]) || karat_tensor_is_quantized(&call->output);
    double offset = 0;
    if (!(linear || quantized || !facts->is_float) ||
        !explains(facts, (model){.quantity = constant}, &offset) ||
        (!facts->is_float && fabs(offset) < 0.9)) {
        return false;
    }
    if (linear && facts->sound.params.output_channels == 1 && quantized && call->input_count > 2) {
        return conclude(facts, result, "unexplained",
                        "Every element is off by about %.3g: with one channel, a bias or a zero "
                        "point could do that.",
                        offset);
    }
    return conclude(facts, result,
                    linear && facts->is_float ? "bias"
                    : quantized               ? "zero_point"
                                              : "unexplained",
                    "Every element is off by about %.3g.", offset);
}

bool by_offsets(const mismatch *facts, diagnosis *result) {
    const op_call *call = facts->call;
    bool linear = call_has(call, HAS_WEIGHTS);
    double factor = 0;
    if (!is_arithmetic(facts)) {
        return false;
    }
    if (by_constant(facts, result)) {
        return true;
    }
    if (linear && explains(facts, (model){.quantity = bias_share}, &factor) &&
        fabs(factor) > 0.01) {
        return conclude(facts, result, "bias", "The bias is added about %.3g times.", 1 + factor);
    }
    if (linear && explains(facts, (model){.quantity = padding_weight_sum}, &factor)) {
        return conclude(facts, result, "padding",
                        "The errors are those of padding that is off by about %.3g.", factor);
    }
    bool multiplies = call_has(call, MULTIPLIES);
    if (multiplies && karat_tensor_is_quantized(&call->inputs[0]) &&
        (explains(facts, (model){.quantity = weight_sum}, &factor) ||
         explains(facts, (model){.quantity = whole_weight_sum}, &factor))) {
        return conclude(facts, result, "zero_point",
                        "The errors are those of an offset of about %.3g in the first input.",
                        factor);
    }
    return multiplies && karat_tensor_is_quantized(&call->inputs[1]) &&
           explains(facts, (model){.quantity = input_sum}, &factor) &&
           conclude(facts, result, "zero_point",
                    "The errors are those of an offset of about %.3g in the second input.", factor);
}

bool by_stray_bias(const mismatch *facts, diagnosis *result) {
    static const double times[] = {0, 2, -1};
    for (size_t i = 0; i < COUNT_OF(times) && call_has(facts->call, HAS_WEIGHTS); i++) {
        double bits = 0;
        for (const observation *about = facts->observations;
             about < facts->observations + facts->observation_count; about++) {
            range value = unrounded(facts, about);
            double guess = about->exact + (times[i] - 1) * about->bias;
            bool fits = guess >= value.low && guess <= value.high;
            bits += !about->wrong ? 0 : fits ? element_bits(facts, about) : -INFINITY;
        }
        if (bits >= 12) {
            return conclude(facts, result, "bias", "The wrong elements have %g times their bias.",
                            times[i]);
        }
    }
    return false;
}

/* Whether no error is more than a multiplier of few bits would give. */
static bool errs_slightly(const mismatch *facts) {
    bool slight = !facts->is_float;
    for (const observation *about = facts->observations;
         about < facts->observations + facts->observation_count; about++) {
        slight &= fabs(about->got - about->want) <= 1 + fabs(whole_value(about)) / 256;
    }
    return slight;
}

bool by_channel_fits(const mismatch *facts, diagnosis *result) {
    const op_call *call = facts->call;
    double factor = 0;
    if (!is_arithmetic(facts)) {
        return false;
    }
    bool linear = call_has(call, HAS_WEIGHTS);
    if (errs_slightly(facts)) {
        return explains(facts, (model){whole_value, .groups = linear ? BY_CHANNEL : ONE_FACTOR},
                        &factor) &&
               conclude(facts, result, "rounding",
                        "The errors are those of a multiplier that is slightly off.");
    }
    if (explains(facts, (model){.quantity = whole_value}, &factor)) {
        return fabs(factor) > 0.1 &&
               conclude(facts, result, "unexplained",
                        "Every value is about %.4g times what it should be.", 1 + factor);
    }
    if (!linear) {
        return false;
    }
    if (explains(facts, (model){constant, .groups = BY_CHANNEL}, &factor)) {
        return conclude(facts, result, "bias", "Each channel is off by a constant of its own.");
    }
    if (call->input_count > 2 && explains(facts, (model){constant, BY_ROW, true}, &factor)) {
        return conclude(facts, result, "bias",
                        "Each row, not each channel, has a bias of its own.");
    }
    bool per_channel = call->inputs[1].quantization.scales != NULL ||
                       call->multipliers.multiplier_count > 1 || call->multipliers.shift_count > 1;
    return per_channel && explains(facts, (model){whole_value, .groups = BY_CHANNEL}, &factor) &&
           conclude(facts, result, "per_channel", "Each channel is off by a factor of its own.");
}

bool by_lost_carries(const mismatch *facts, diagnosis *result) {
    for (int width = 32; width >= 16 && facts->sound.params.form == FORM_FIXED; width -= 8) {
        double bits = 0;
        for (const observation *about = facts->observations;
             about < facts->observations + facts->observation_count; about++) {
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
            return conclude(facts, result, "overflow",
                            "The accumulators are off by multiples of 2^%d, as when a sum wraps.",
                            width);
        }
    }
    return false;
}
