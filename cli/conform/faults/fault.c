#include "conform/faults/kinds.h"

#include "oracle/definition.h"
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

static void add_variants(const fault_kind *kind, const fault *what, pool *memory, mistake **list,
                         size_t *count) {
    for (int v = 0; v < variant_count(what); v++) {
        mistake next = {kind->cause, what, v, what->rarity};
        if (!what->sweeps) {
            next.variant = what->variants[v];
            next.rarity += v / 2;
        }
        POOL_APPEND(memory, *list, *count, next);
    }
}

size_t all_mistakes(pool *memory, mistake **mistakes) {
    size_t count = 0;
    *mistakes = NULL;
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        for (size_t f = 0; f < kinds[k]->count; f++) {
            add_variants(kinds[k], &kinds[k]->faults[f], memory, mistakes, &count);
        }
        for (const family_faults *const *own = own_faults; *own != NULL; own++) {
            for (size_t f = 0; f < (*own)->count; f++) {
                if ((*own)->faults[f].kind == kinds[k]) {
                    add_variants(kinds[k], &(*own)->faults[f], memory, mistakes, &count);
                }
            }
        }
    }
    return count;
}

static uint32_t rule_flags(const op_call *call) {
    uint32_t wide = call_is_wide(call) ? WIDE : 0;
    switch (call->params.requantize) {
    case KARAT_REQUANTIZE_FLOAT32:
        return ROUNDS_FLOAT32 | wide;
    case KARAT_REQUANTIZE_FLOAT64:
        return ROUNDS_FLOAT64 | wide;
    case KARAT_REQUANTIZE_SINGLE_ROUNDING:
        return ROUNDS_ONCE | wide;
    default:
        return wide ? ROUNDS_ONCE | WIDE : ROUNDS_TWICE;
    }
}

static uint32_t call_flags(const op_call *call) {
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
    uint32_t flags = of_form[form] | of_x[call->inputs[0].dtype] | of_y[call->output.dtype];
    flags |= karat_tensor_is_quantized(&call->inputs[0]) ? X_QUANTIZED : 0;
    flags |= karat_tensor_is_quantized(&call->output) ? Y_QUANTIZED : 0;
    flags |= call->inputs[0].quantization.scales != NULL ? X_PER_CHANNEL : 0;
    flags |= call->output.quantization.scales != NULL ? Y_PER_CHANNEL : 0;
    if (call->input_count > 1) {
        flags |= karat_tensor_is_quantized(&call->inputs[1]) ? B_QUANTIZED : 0;
        flags |= call->inputs[1].dtype == KARAT_INT8 ? B_INT8 : 0;
    }
    return flags | (form == FORM_FIXED ? rule_flags(call) : 0);
}

static bool is_listed(const op_id *ops, op_id op) {
    while (*ops != op && *ops != OP_COUNT) {
        ops++;
    }
    return *ops == op;
}

static bool fits_row(const fault *what, op_id op) {
    const op_traits traits = op_of(op)->traits;
    return (what->only == NULL || is_listed(what->only, op)) && (traits & what->ops) != 0 &&
           (traits & what->except) == 0;
}

/* A composite's parts, or NULL. */
static const op_id *parts_of(op_id op) {
    return family_definitions[op_of(op)->family]->parts;
}

/* A composite has its own faults, and those of storing. The others are in its parts. */
static bool is_in_parts(const fault *what, op_id op) {
    const bool outer = what->only != NULL || what->skips != NULL || what->trips != NULL;
    return parts_of(op) != NULL && !(outer && fits_row(what, op));
}

bool fault_concerns(const fault *what, op_id op) {
    if (!is_in_parts(what, op)) {
        return fits_row(what, op);
    }
    const op_id *part = parts_of(op);
    while (*part != OP_COUNT && !fits_row(what, *part)) {
        part++;
    }
    return *part != OP_COUNT && what->skips == NULL && what->trips == NULL;
}

bool fault_fits(const fault *what, const op_call *call) {
    if (!fault_concerns(what, call->op->id)) {
        return false;
    }
    const uint32_t flags = call_flags(call);
    return (flags & what->needs) == what->needs && (flags & what->unless) == 0;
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

static bool is_in(const mistake_set *sets, const mistake *which, op_id op) {
    SCOPED pool scratch = {0};
    for (const mistake_set *next = sets; next != NULL && next->title != NULL; next++) {
        if (is_listed(next->ops, op) &&
            strncmp(mistake_title(which, &scratch), next->title, strlen(next->title)) == 0) {
            return true;
        }
    }
    return false;
}

bool mistake_is_scored(const mistake *which, op_id op) {
    const fault *what = which->what;
    const op_traits traits = op_of(op)->traits;
    if (!fault_concerns(what, op) || (traits & what->unscored) != 0) {
        return false;
    }
    bool inherited = false;
    for (const family_faults *const *own = own_faults; *own != NULL; own++) {
        if (is_in((*own)->exemptions, which, op)) {
            return false;
        }
        inherited |= is_in((*own)->inherited, which, op);
    }
    return is_in_parts(what, op) ? inherited && fits_row(what, parts_of(op)[0])
                                 : what->scored == 0 || (traits & what->scored) != 0;
}

typedef struct planter {
    composer base;
    const mistake *which;
    bool has_planted;
} planter;

static void plant_in_part(composer *self, const op_call *part, karat_tensor *output) {
    planter *by = (planter *)self;
    if (!fault_fits(by->which->what, part)) {
        return;
    }
    SCOPED pool scratch = {0};
    const reference sound = reference_open(part, &scratch);
    planted kernel;
    if (mistake_plant(by->which, &sound, &scratch, &kernel)) {
        by->has_planted = true;
        for (size_t i = 0; i < tensor_count(output); i++) {
            stored_set(output, i, reference_compute(&kernel.oracle, i)->stored);
        }
    }
}

bool mistake_plant(const mistake *which, const reference *sound, pool *memory, planted *kernel) {
    const fault *what = which->what;
    *kernel = (planted){*sound, what, which->variant, memory};
    if (is_in_parts(what, sound->call.op->id)) {
        planter by = {{memory, plant_in_part}, which, false};
        reference_compose(&kernel->oracle, &by.base);
        return by.has_planted;
    }
    kernel->oracle.after = what->after;
    kernel->oracle.summed_row = NOWHERE;
    if (tensor_count(&sound->call.output) == 0 || (what->plant != NULL && !what->plant(kernel))) {
        return false;
    }
    if (parts_of(sound->call.op->id) != NULL && what->only != NULL) {
        reference_compose(&kernel->oracle, &(composer){.memory = memory});
    }
    return true;
}

bool planted_output(planted *kernel, size_t index, stored_value *value) {
    if (kernel->what->skips != NULL && kernel->what->skips(kernel, index)) {
        return false;
    }
    *value = reference_compute(&kernel->oracle, index)->stored;
    return true;
}
