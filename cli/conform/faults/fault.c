#include "conform/faults/kinds.h"

#include <math.h>
#include <string.h>

/* Of two mistakes that are as rare and fit as well, diagnosis names the earlier. */
static const fault_kind *const kinds[] = {
    &rounding_faults,    &tail_faults,     &zero_point_faults,    &bias_faults,
    &padding_faults,     &geometry_faults, &per_channel_faults,   &saturation_faults,
    &overflow_faults,    &mask_faults,     &special_value_faults, &layout_faults,
    &unwritten_faults,   &index_faults,    &accuracy_faults,      &memory_faults,
    &unexplained_faults,
};

static int variant_count(const fault *what) {
    int count = 1;
    while (count < MAX_VARIANTS && what->variants[count] != 0) {
        count++;
    }
    return what->sweeps ? SWEEP * SWEEP : count;
}

size_t all_mistakes(pool *memory, mistake **mistakes) {
    mistake *list = NULL;
    size_t count = 0;
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        for (size_t f = 0; f < kinds[k]->count; f++) {
            const fault *what = &kinds[k]->faults[f];
            for (int v = 0; v < variant_count(what); v++) {
                mistake next = {kinds[k]->cause, what, v, what->rarity};
                if (!what->sweeps) {
                    next.variant = what->variants[v];
                    next.rarity += v / 2;
                }
                POOL_APPEND(memory, list, count, next);
            }
        }
    }
    *mistakes = list;
    return count;
}

static uint32_t rule_traits(const op_call *call) {
    bool wide = call_is_wide(call);
    switch (call->params.requantize) {
    case KARAT_REQUANTIZE_FLOAT32:
        return ROUNDS_FLOAT32 | (wide ? WIDE : 0);
    case KARAT_REQUANTIZE_FLOAT64:
        return ROUNDS_FLOAT64 | (wide ? WIDE : 0);
    case KARAT_REQUANTIZE_SINGLE_ROUNDING:
        return ROUNDS_ONCE | (wide ? WIDE : 0);
    default:
        return wide ? ROUNDS_ONCE | WIDE : ROUNDS_TWICE;
    }
}

uint32_t call_traits(const op_call *call) {
    static const uint32_t of_form[] = {
        [FORM_REAL] = REAL, [FORM_FIXED] = FIXED, [FORM_INTEGER] = INTEGER, [FORM_COPY] = 0};
    static const uint32_t of_x[DTYPE_COUNT] = {
        [KARAT_FLOAT32] = X_FLOAT | X_FLOAT32,
        [KARAT_FLOAT16] = X_FLOAT,
        [KARAT_BFLOAT16] = X_FLOAT,
        [KARAT_INT8] = X_INT8,
        [KARAT_UINT8] = X_UINT8,
        [KARAT_INT16] = X_INT16,
        [KARAT_INT64] = X_INT64,
        [KARAT_BIT] = X_BIT,
    };
    static const uint32_t of_y[DTYPE_COUNT] = {
        [KARAT_FLOAT32] = Y_FLOAT | Y_FLOAT32,
        [KARAT_FLOAT16] = Y_FLOAT,
        [KARAT_BFLOAT16] = Y_FLOAT,
        [KARAT_INT8] = Y_INTEGER | Y_INT8,
        [KARAT_UINT8] = Y_INTEGER,
        [KARAT_INT16] = Y_INTEGER | Y_INT16,
        [KARAT_INT32] = Y_INTEGER,
        [KARAT_INT64] = Y_INTEGER | Y_INT64,
        [KARAT_BIT] = Y_BIT,
    };
    op_form form = call_form(call);
    uint32_t traits = of_form[form] | of_x[call->inputs[0].dtype] | of_y[call->output.dtype];
    traits |= karat_tensor_is_quantized(&call->inputs[0]) ? X_QUANTIZED : 0;
    traits |= karat_tensor_is_quantized(&call->output) ? Y_QUANTIZED : 0;
    traits |= call->inputs[0].quantization.scales != NULL ? X_PER_CHANNEL : 0;
    traits |= call->output.quantization.scales != NULL ? Y_PER_CHANNEL : 0;
    if (call->input_count > 1) {
        traits |= karat_tensor_is_quantized(&call->inputs[1]) ? B_QUANTIZED : 0;
        traits |= call->inputs[1].dtype == KARAT_INT8 ? B_INT8 : 0;
    }
    return traits | (form == FORM_FIXED ? rule_traits(call) : 0);
}

bool fault_applies(const fault *what, op_id op, uint32_t traits) {
    return (what->ops & OP(op)) != 0 && (traits & what->needs) == what->needs &&
           (traits & what->unless) == 0;
}

const char *mistake_text(const mistake *which, pool *memory) {
    const char *text = which->what->mistake;
    const char *mark = strchr(text, '#');
    if (mark == NULL) {
        return text;
    }
    const char *word = which->what->words != NULL ? which->what->words[which->variant]
                                                  : pool_format(memory, "%d", which->variant);
    if (which->what->sweeps) {
        word = pool_format(memory, "[%d, %d]", which->variant / SWEEP, which->variant % SWEEP);
    }
    return pool_format(memory, "%.*s%s%s", (int)(mark - text), text, word, mark + 1);
}

const char *mistake_title(const mistake *which, pool *memory) {
    const char *text = mistake_text(which, memory);
    size_t length = strlen(text);
    return pool_copy(memory, text, length - (text[length - 1] == ','));
}

static void replace_step(reference_step **step, reference_step *faulty) {
    *step = faulty != NULL ? faulty : *step;
}

bool mistake_plant(const mistake *which, const reference *sound, pool *memory, planted *kernel) {
    const fault *what = which->what;
    *kernel = (planted){*sound, what, which->variant, memory};
    reference_steps *steps = &kernel->oracle.steps;
    replace_step(&steps->locate, what->steps.locate);
    replace_step(&steps->load, what->steps.load);
    replace_step(&steps->combine, what->steps.combine);
    replace_step(&steps->scale, what->steps.scale);
    replace_step(&steps->finish, what->steps.finish);
    kernel->oracle.summed_row = NOWHERE;
    return tensor_count(&sound->call.output) > 0 && (what->plant == NULL || what->plant(kernel));
}

bool planted_output(planted *kernel, size_t index, cell *value) {
    if (kernel->what->skips != NULL && kernel->what->skips(kernel, index)) {
        return false;
    }
    *value = reference_compute(&kernel->oracle, index)->stored;
    return true;
}

loop_place place_in_loop(const karat_shape *shape, loop which, size_t index) {
    static const struct {
        size_t outermost;
        size_t innermost;
    } from_end[] = {
        [OVER_ELEMENTS] = {KARAT_MAX_RANK, 0},
        [OVER_CHANNELS] = {1, 0},
        [OVER_COLUMNS] = {2, 1},
        [OVER_ROWS] = {3, 2},
        [OVER_PIXELS] = {3, 1},
    };
    size_t rank = shape->rank;
    size_t begin = rank > from_end[which].outermost ? rank - from_end[which].outermost : 0;
    size_t end = rank > from_end[which].innermost ? rank - from_end[which].innermost : 0;
    size_t size = karat_shape_product(shape, begin, end);
    return (loop_place){index / karat_shape_product(shape, end, rank) % size, size};
}

size_t run_length(const reference *oracle, const element *work) {
    const resolved *params = &oracle->params;
    return oracle->call.op->family == FAMILY_LINEAR ? params->input_channels / params->groups
                                                    : work->count;
}

bool has_padding(const resolved *params) {
    return params->window[0].before > 0 || params->window[0].after > 0 ||
           params->window[1].before > 0 || params->window[1].after > 0;
}

scaling *own_scalings(planted *kernel) {
    resolved *params = &kernel->oracle.params;
    params->scalings =
        pool_copy(kernel->memory, params->scalings, params->scaling_count * sizeof(scaling));
    return params->scalings;
}

int32_t *own_weight_offsets(planted *kernel) {
    resolved *params = &kernel->oracle.params;
    params->weight_offsets = pool_copy(kernel->memory, params->weight_offsets,
                                       params->output_channels * sizeof(int32_t));
    return params->weight_offsets;
}

int64_t unclamped_steps(const reference *oracle, const element *work) {
    if (oracle->params.form != FORM_REAL) {
        return work->scaled.integer;
    }
    float steps =
        roundf((float)work->scaled.real / tensor_scale_at(&oracle->call.output, work->index));
    return isnan(steps) ? 0 : (int64_t)fminf(fmaxf(steps, -0x1p62F), 0x1p62F);
}

bool is_padded(planted *kernel) {
    return has_padding(&kernel->oracle.params);
}

int64_t same_padding(const window_axis *axis, int64_t dilation) {
    int64_t reach = (axis->output - 1) * axis->stride + (axis->size - 1) * dilation + 1;
    return reach > axis->input ? reach - axis->input : 0;
}
