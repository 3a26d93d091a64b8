#include "oracle/composite.h"

#include "oracle/definition.h"
#include "oracle/oracle.h"
#include "util/random.h"
#include <float.h>
#include <math.h>

karat_tensor compose_part(composer *by, op_call *part) {
    karat_tensor output = {0};
    problem why;
    if (!call_resolve(part, &why) || !oracle_run(part, by->memory, &output, &why)) {
        /* Only a planted fault makes a part invalid. */
        output = part->output;
        tensor_allocate(&output, by->memory);
    } else if (by->spoil != NULL) {
        by->spoil(by, part, &output);
    }
    return output;
}

void reference_compose(reference *oracle, composer *by) {
    op_call whole = oracle->call;
    karat_tensor outputs[OP_MAX_OUTPUTS];
    KARAT_SWAP(whole.outputs[0], whole.outputs[oracle->output]);
    definition_of(&whole)->compose(&whole, by, outputs);
    oracle->composed = outputs[oracle->output];
}

void locate_composed(const reference *oracle, element *work) {
    (void)oracle;
    work->at[0][0] = work->index;
}

void load_composed(const reference *oracle, element *work) {
    const size_t at = work->at[0][0];
    work->cells[0] =
        at < tensor_count(&oracle->composed) ? cell_get(&oracle->composed, at) : (cell){0};
}

typedef struct shaker {
    composer base;
    rng source;
} shaker;

/* Moves each element up or down by all that its part's tolerance allows, and by a rounding. */
static void shake(composer *self, const op_call *part, karat_tensor *output) {
    const tolerance limits = oracle_tolerance(part, output, self->memory);
    for (size_t i = 0; i < tensor_count(output); i++) {
        const double value = tensor_get(output, i);
        const double spacing = fmax(2 * FLOAT32_UNIT * fabs(value), FLOAT32_TINY);
        const double error = (double)(limits.ulp + 1) * spacing + limits.abs +
                             (limits.has_bound ? tensor_get(&limits.bound, i) : 0);
        const bool up = rng_one_in(&((shaker *)self)->source, 2);
        tensor_set(output, i, isfinite(value) ? value + (up ? error : -error) : value);
    }
}

/*
 * A bound for the worst case would grow exponentially with a recurrence's steps, while errors die
 * out. So this one measures how far the parts' own tolerances move the result.
 */
tolerance composite_tolerance(const op_call *call, size_t output, pool *memory) {
    enum { TRIES = 8, MARGIN = 4 };
    pool scratch = {0};
    reference oracle = reference_open_output(call, output, &scratch);
    const karat_tensor right = oracle.composed;
    tolerance limits = {.has_bound = true, .bound = {.shape = right.shape}};
    float *bounds = tensor_allocate(&limits.bound, memory);
    for (uint64_t seed = 0; seed < TRIES; seed++) {
        shaker by = {{&scratch, shake}, rng_for(seed, call->op->name)};
        reference_compose(&oracle, &by.base);
        for (size_t i = 0; i < tensor_count(&right); i++) {
            const double moved = fabs(tensor_get(&oracle.composed, i) - tensor_get(&right, i));
            bounds[i] = isfinite(moved) ? fmaxf(bounds[i], (float)fmin(MARGIN * moved, FLT_MAX))
                                        : bounds[i];
        }
    }
    pool_free(&scratch);
    return limits;
}
