#include "conform/faults/score.h"

#include "model/compare.h"
#include <string.h>

static void add_trials(scorecard *card, const mistake *mistakes, size_t count, op_id op,
                       bool fixed) {
    for (const mistake *which = mistakes; which < mistakes + count; which++) {
        if (mistake_is_scored(which, op) && !(fixed && which->what->once_per_op)) {
            const trial next = {.which = which, .op = op, .fixed = fixed};
            POOL_APPEND(&card->memory, card->trials, card->count, next);
        }
    }
}

void scorecard_open(scorecard *card, op_id only) {
    *card = (scorecard){0};
    mistake *mistakes = NULL;
    size_t count = all_mistakes(&card->memory, &mistakes);
    for (op_id op = 0; op < OP_COUNT; op++) {
        if (only == OP_COUNT || op == only) {
            add_trials(card, mistakes, count, op, false);
            add_trials(card, mistakes, count, op, true);
        }
    }
}

typedef struct checker {
    const karat_tensor *expect;
    const tolerance *limits;
    reference sound;   /* whose arrays the faulty copies work in */
    reference witness; /* with arrays of its own */
    karat_tensor output;
} checker;

static bool passes(checker *state, size_t index, stored_value value) {
    stored_set(&state->output, index, value);
    return element_passes(&state->output, state->expect, state->limits, index);
}

/* An element that is left unwritten is taken to hold 0, as fresh memory does. */
static bool exposes(checker *state, planted *kernel) {
    if (kernel->what->trips != NULL) {
        return kernel->what->trips(kernel);
    }
    size_t count = tensor_count(&state->output);
    for (size_t i = 0; i < count; i++) {
        size_t index = count - 1 - i; /* the end is where most mistakes show */
        stored_value value = {0};
        planted_output(kernel, index, &value);
        /* An expect that a sound kernel fails too is no credit to the suite. */
        if (!passes(state, index, value) &&
            passes(state, index, reference_compute(&state->witness, index)->stored)) {
            return true;
        }
    }
    return false;
}

static bool is_open(const trial *next, const op_call *call) {
    const fault *what = next->which->what;
    return next->op == call->op->id && next->caught_by == NULL &&
           (next->fixed == call_is_fixed(call) || what->once_per_op) && fault_fits(what, call);
}

bool scorecard_lacks(const scorecard *card, const op_call *call) {
    for (const trial *next = card->trials; next < card->trials + card->count; next++) {
        if (next->planted && next->caught_by == NULL && strcmp(next->which->cause, "index") != 0 &&
            (call == NULL || is_open(next, call))) {
            return true;
        }
    }
    return false;
}

static size_t try_on_output(scorecard *card, const test_case *subject, size_t output) {
    const op_call *call = &subject->call;
    SCOPED pool memory = {0};
    checker state = {&subject->expects[output], &subject->tolerances[output],
                     reference_open_output(call, output, &memory),
                     reference_open_output(call, output, &memory),
                     tensor_zeros(call->outputs[output], &memory)};
    size_t caught = 0;
    for (trial *next = card->trials; next < card->trials + card->count; next++) {
        if (!is_open(next, call)) {
            continue;
        }
        SCOPED pool scratch = {0};
        planted kernel;
        next->planted = true;
        if (mistake_plant(next->which, &state.sound, &scratch, &kernel) &&
            exposes(&state, &kernel)) {
            next->caught_by = pool_string(&card->memory, subject->name);
            caught++;
        }
    }
    return caught;
}

size_t scorecard_add(scorecard *card, const test_case *subject) {
    size_t caught = try_on_output(card, subject, 0);
    for (size_t i = 1; i < call_output_count(&subject->call); i++) {
        caught += subject->expects[i].data != NULL ? try_on_output(card, subject, i) : 0;
    }
    card->cases[subject->call.op->id]++;
    return caught;
}

double call_cost(const op_call *call) {
    SCOPED pool scratch = {0};
    size_t depth = resolve_parameters(call, &scratch).depth;
    bool by_row = call_has(call, NORMALIZES_ROWS);
    return (double)tensor_count(&call->output) * (by_row ? 1 : (double)depth + 1);
}

void scorecard_close(scorecard *card) {
    pool_free(&card->memory);
}
