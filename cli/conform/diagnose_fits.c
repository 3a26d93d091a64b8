/* Causes that show when the errors are fitted, by least squares, to a part of the computation. */
#include "conform/diagnose_scene.h"

#include <math.h>

/* The errors are taken to be one unknown factor times a quantity, for each channel or for all. */
typedef struct model {
    double (*quantity)(const clue *about);
    bool by_channel;
} model;

static double constant(const clue *about) {
    (void)about;
    return 1;
}

static double weight_sum(const clue *about) {
    return about->sums[0];
}

static double input_sum(const clue *about) {
    return about->sums[1];
}

static double bias_share(const clue *about) {
    return about->bias;
}

static double whole_value(const clue *about) {
    return about->exact - about->zero_point;
}

static double limited(const scene *facts, double value) {
    const resolved *params = &facts->sound.params;
    return facts->is_float ? fmin(fmax(value, params->real_min), params->real_max)
                           : fmin(fmax(value, params->activation_min), params->activation_max);
}

/* A clamped output tells only on which side the kernel's value lay. */
static bool is_usable(const scene *facts, const clue *about) {
    return isfinite(about->got) && isfinite(about->exact) &&
           about->got > limited(facts, -INFINITY) && about->got < limited(facts, INFINITY);
}

static double noise(const scene *facts, const clue *about) {
    double relative = facts->got->dtype == KARAT_FLOAT32 ? 0x1p-16 : 0x1p-7;
    return facts->is_float ? relative * (about->magnitude + fabs(about->got)) + 0x1p-140
                           : 1.25 + 0x1p-14 * fabs(about->got);
}

typedef struct slope {
    double products;
    double squares;
    double points;
} slope;

static double factor_of(const slope *line) {
    return line->squares > 0 ? line->products / line->squares : 0;
}

/* Whether the model leaves only noise of errors that were well above it. Gives the first factor. */
static bool explains(const scene *facts, model guess, double *factor) {
    size_t channels = guess.by_channel ? facts->sound.params.output_channels : 1;
    slope *lines = pool_alloc(facts->memory, channels, sizeof(slope));
    const clue *end = facts->clues + facts->clue_count;
    for (const clue *about = facts->clues; about < end; about++) {
        if (is_usable(facts, about)) {
            slope *line = &lines[about->index % channels];
            double quantity = guess.quantity(about);
            line->products += (about->got - about->exact) * quantity;
            line->squares += quantity * quantity;
            line->points++;
        }
    }
    double bits = 0;
    for (const clue *about = facts->clues; about < end; about++) {
        const slope *line = &lines[about->index % channels];
        double predicted = limited(facts, about->exact + factor_of(line) * guess.quantity(about));
        if (line->points == 0 || (!about->wrong && !isfinite(about->got))) {
            continue;
        }
        if (!(fabs(about->got - predicted) <= noise(facts, about)) &&
            (is_usable(facts, about) || line->points > 3)) {
            return false;
        }

        /* One point of each line goes into its factor. */
        double gain = fmin(fabs(about->got - about->want) / noise(facts, about), 256);
        bits += is_usable(facts, about) && gain > 1 ? log2(gain) * (1 - 1 / line->points) : 0;
    }
    *factor = factor_of(&lines[0]);
    return bits >= 12;
}

static bool is_arithmetic(const scene *facts) {
    op_form form = facts->sound.params.form;
    return (form == FORM_REAL || form == FORM_FIXED) &&
           (facts->is_float || karat_dtype_is_integer(facts->got->dtype));
}

bool by_offsets(const scene *facts, diagnosis *result) {
    const op_call *call = facts->call;
    bool linear = call->op->family == FAMILY_LINEAR;
    bool quantized = karat_tensor_is_quantized(&call->inputs[0]);
    double factor = 0;
    if (!is_arithmetic(facts)) {
        return false;
    }
    if (explains(facts, (model){.quantity = constant}, &factor) &&
        (!facts->is_float || quantized || linear)) {
        bool is_bias = linear && (facts->is_float || facts->sound.params.output_channels == 1);
        bool is_offset = quantized || karat_tensor_is_quantized(&call->output);
        return conclude(facts, result,
                        is_bias     ? "bias"
                        : is_offset ? "zero_point"
                                    : "unexplained",
                        "Every element is off by about %.3g.", factor);
    }
    if (linear && explains(facts, (model){.quantity = bias_share}, &factor)) {
        return conclude(facts, result, "bias", "The bias is added %.3g times.", 1 + factor);
    }
    bool rescales = (OP(call->op->id) & RESCALED) != 0;
    if (rescales && quantized && explains(facts, (model){.quantity = weight_sum}, &factor)) {
        return conclude(facts, result, "zero_point",
                        "The errors are what an offset of %.3g in every input would give.", factor);
    }
    if (rescales && call->input_count > 1 && karat_tensor_is_quantized(&call->inputs[1]) &&
        (linear || call->op->id == OP_MUL) &&
        explains(facts, (model){.quantity = input_sum}, &factor)) {
        return conclude(facts, result, "zero_point",
                        "The errors are what an offset of %.3g in the second input would give.",
                        factor);
    }
    return false;
}

bool by_channel_fits(const scene *facts, diagnosis *result) {
    const op_call *call = facts->call;
    double factor = 0;
    if (!is_arithmetic(facts)) {
        return false;
    }
    if (explains(facts, (model){.quantity = whole_value}, &factor) && fabs(factor) > 0.1) {
        return conclude(facts, result, "unexplained",
                        "Every value is about %.4g times what it should be.", 1 + factor);
    }
    if (call->op->family != FAMILY_LINEAR) {
        return false;
    }
    if (explains(facts, (model){constant, true}, &factor)) {
        return conclude(facts, result, "bias", "Each channel is off by a constant of its own.");
    }
    bool per_channel = call->inputs[1].quantization.scales != NULL ||
                       call->multipliers.multiplier_count > 1 || call->multipliers.shift_count > 1;
    return per_channel && explains(facts, (model){whole_value, true}, &factor) &&
           conclude(facts, result, "per_channel", "Each channel is off by a factor of its own.");
}
