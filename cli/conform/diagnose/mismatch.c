/* Gathering the facts about a failure. */
#include "conform/diagnose/mismatch.h"

#include "model/compare.h"
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The limits hold for the wrong elements, and again for the right ones. */
enum { MOST_OBSERVATIONS = 1 << 15, FEWEST_OBSERVATIONS = 64, MOST_TERMS = 1 << 23 };

bool conclude(mismatch *facts, const char *cause, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    facts->found = (diagnosis){.cause = cause, .evidence = pool_string(facts->memory, text)};
    return true;
}

bool same_number(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

bool looks_blank(const mismatch *facts, size_t index) {
    static const unsigned char poisons[] = {0xA5, 0x5A, 0x55, 0xAA, 0xCD, 0xCC, 0xAB};
    size_t bytes = karat_dtype_bits(facts->got->dtype) / 8;
    const unsigned char *first = (const unsigned char *)facts->got->data + index * bytes;
    double value = tensor_get(facts->got, index);
    if (value == 0 || isnan(value) || value == tensor_zero_point_at(&facts->call->output, index)) {
        return true;
    }
    return bytes > 0 && memcmp(first, first + 1, bytes - 1) == 0 &&
           (bytes > 2 || memchr(poisons, first[0], sizeof poisons) != NULL);
}

static bool is_extreme(double value) {
    return !isfinite(value) || (value != 0 && fabs(value) < FLT_MIN);
}

static bool involves_special(const reference *oracle, const element *work) {
    if (oracle->params.form != FORM_REAL && !call_has(&oracle->call, HAS_MASK)) {
        return is_extreme(work->stored.real);
    }
    bool pointwise = call_has(&oracle->call, IS_ELEMENTWISE);
    bool special = is_extreme((float)work->scaled.real) || is_extreme(work->stored.real) ||
                   is_extreme(work->operands[1].real) || is_extreme(work->operands[2].real);
    special |= call_has(&oracle->call, APPROXIMATES | NORMALIZES_ROWS) &&
               fabs(work->scaled.real) < 2 * FLT_MIN;
    for (size_t k = 0; k < work->count; k++) {
        for (size_t input = 0; input < 2 && input < oracle->call.input_count; input++) {
            float term = work->terms[input][k];
            special |= is_extreme(term) || (pointwise && term == 0);
        }
    }
    return special;
}

static void note_window(const reference *oracle, observation *about) {
    for (size_t i = 0; i < 2; i++) {
        const window_axis *axis = &oracle->params.window[i];
        loop which = i == 0 ? OVER_ROWS : OVER_COLUMNS;
        int64_t output =
            (int64_t)place_in_loop(&oracle->call.output.shape, which, about->index).position;
        int64_t first = output * axis->stride - axis->before;
        int64_t last = first + (axis->size - 1) * axis->dilation;
        if (oracle->params.transposed) {
            first = output + axis->before - (axis->size - 1);
            last = axis->input - 1 + output + axis->before - (axis->input - 1) * axis->stride;
        }
        unsigned sides = (first < 0 ? 1U : 0) | (last >= axis->input ? 2U : 0);
        about->padded_sides |= sides << 2 * i;
        about->at_edge |= axis->output > 1 && (first <= 0 || last >= axis->input - 1);
    }
}

/* What one unit of the accumulator, or of the real result, is worth in stored values. */
static double stored_gain(const reference *oracle, const element *work) {
    const op_call *call = &oracle->call;
    if (oracle->params.form != FORM_FIXED) {
        double count =
            oracle->params.form == FORM_REAL && oracle->params.averages ? (double)work->divisor : 1;
        return 1 / (tensor_scale_at(&call->output, work->index) * count);
    }
    if (call_has(call, IS_POOL)) {
        return oracle->params.averages ? 1 / (double)work->divisor : 1;
    }
    return (double)element_sign(oracle, work) * element_scaling(oracle, work)->factor64;
}

static double exact_steps(const reference *oracle, const element *work) {
    const op_call *call = &oracle->call;
    if (oracle->params.form == FORM_REAL) {
        return work->scaled.real / tensor_scale_at(&call->output, work->index);
    }
    if (oracle->params.form != FORM_FIXED || call_has(call, NORMALIZES_ROWS)) {
        return stored_number(work->scaled, call->output.dtype);
    }
    return (double)work->integer * stored_gain(oracle, work);
}

static void note_terms(const reference *oracle, const element *work, observation *about) {
    const op_call *call = &oracle->call;
    bool multiplies = call_has(call, MULTIPLIES);
    bool fixed = oracle->params.form == FORM_FIXED;
    double gain = stored_gain(oracle, work);
    double bias = fixed ? (double)work->bias.integer : work->bias.real;
    double sum = 0;
    double shifted_before = 0;
    for (size_t k = 0; k < work->count; k++) {
        double x = work->terms[0][k];
        double weight = multiplies ? work->terms[1][k] : 1;
        double shift = call->inputs[0].dtype == KARAT_INT8 ? 128 : 0;
        double shifted = (x - oracle->params.input_offsets[0] + shift) * weight;
        sum += x * weight;
        about->peak = fmax(fmax(about->peak, fabs(shifted + shifted_before)),
                           fmax(fabs(sum), fabs(sum + bias)));
        shifted_before = shifted;
        about->magnitude += fabs(x * weight * gain);
        about->weights += weight * gain;
        about->weights_on_image += work->at[0][k] != NOWHERE ? weight * gain : 0;
        about->inputs += x * gain;
    }
    about->bias = bias * gain;
    about->gain = gain;
    about->slack = 0x1p-8 + 0x1p-22 * fabs(about->exact);
    if (fixed) {
        /* The first of two roundings, and the 16-bit multiplier of a wide accumulator. */
        const scaling *how = element_scaling(oracle, work);
        about->slack += how->shift < 0 ? ldexp(0.5, how->shift) : 0;
        about->slack += how->wide ? 0x1p-15 * fabs(about->exact) : 0;
    }
    about->magnitude += fabs(about->bias);
}

static size_t highest_place(const element *work) {
    size_t highest = work->index;
    for (size_t k = 0; k < work->count; k++) {
        highest = work->at[0][k] != NOWHERE ? KARAT_MAX(highest, work->at[0][k]) : highest;
        highest = work->at[1][k] != NOWHERE ? KARAT_MAX(highest, work->at[1][k]) : highest;
    }
    return highest;
}

static observation observe(mismatch *facts, size_t index, bool wrong) {
    const reference *oracle = &facts->sound;
    const element *work = reference_compute(&facts->sound, index);
    op_form form = oracle->params.form;
    observation about = {
        .index = index,
        .wrong = wrong,
        .got = tensor_get(facts->got, index),
        .want = tensor_get(facts->want, index),
        .zero_point = form == FORM_REAL    ? tensor_zero_point_at(&facts->call->output, index)
                      : form == FORM_FIXED ? oracle->params.output_offset
                                           : 0,
        .input = work->terms[0][0],
        .reach = highest_place(work),
        .start = work->count > 0 && work->at[1][0] != NOWHERE ? work->at[1][0] : 0,
        .special = involves_special(oracle, work),
    };
    about.exact = about.zero_point + exact_steps(oracle, work);
    if (form == FORM_REAL || form == FORM_FIXED) {
        note_terms(oracle, work, &about);
    }
    if (call_has(facts->call, HAS_WINDOW)) {
        note_window(oracle, &about);
    } else if (call_has(facts->call, MOVES_DATA)) {
        about.padded_sides = work->at[0][0] == NOWHERE;
    }
    return about;
}

void mismatch_observe(mismatch *facts) {
    size_t most = (size_t)clamp_integer(MOST_TERMS / (int64_t)(facts->sound.params.depth + 1),
                                        FEWEST_OBSERVATIONS, MOST_OBSERVATIONS);
    size_t totals[2] = {facts->count - facts->wrong_count, facts->wrong_count};
    size_t seen[2] = {0, 0};
    size_t count = 0;
    for (size_t index = 0; index < facts->count; index++) {
        bool wrong = seen[1] < facts->wrong_count && facts->wrong[seen[1]] == index;

        /* Steps of the golden ratio, which fall in with no tensor's period. */
        double draw = fmod((double)seen[wrong]++ * 0.6180339887498949, 1);
        if (draw * (double)totals[wrong] < (double)most) {
            observation next = observe(facts, index, wrong);
            next.stands_for = fmax(1, (double)totals[wrong] / (double)most);
            POOL_APPEND(facts->memory, facts->observed, count, next);
        }
    }
    facts->observed_end = facts->observed + count;
    facts->is_sample = count < facts->count;
}
