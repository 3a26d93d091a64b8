/* Replaying a user's run of a model, layer by layer, from its dumps. */
#include "conform/layer_sources.h"
#include "oracle/oracle.h"
#include "oracle/resolved.h"
#include <math.h>
#include <string.h>

/* How well a tensor of the user's run is known. */
typedef enum certainty { KNOWN, UP_TO_ROUNDING, UNKNOWN } certainty;

/* Without dumps between them, the float errors of layers add up: this much of the largest value. */
static const double rounding_slack = 1e-4;

/* One layer of the user's run. */
typedef struct step {
    judged_case judged; /* the subject has the run's inputs, and what they should give */
    karat_tensor value; /* what the run handed on: the dump, or else the oracle's output */
    certainty inputs;
    certainty output;
    const layer *first_unseen; /* of the layers without a dump that lead straight to this one */
    bool has_state;            /* an input comes from an earlier step */
    bool seen;                 /* its output is dumped, or reaches a dump */
} step;

/* The whole run, taken to follow one rounding rule. */
typedef struct replay {
    pool memory;
    const target *where;
    int rule; /* a karat_requantize, or -1 for each case's own */
    step *steps;
    size_t passes;
    bool integers_differ; /* in some layer that fails, which another rule might cure */
    bool diverged; /* so far, some layer is not known to give its golden output or near enough */
} replay;

static certainty least(certainty a, certainty b) {
    return a > b ? a : b;
}

static bool same_data(const karat_tensor *a, const karat_tensor *b) {
    return memcmp(a->data, b->data, karat_tensor_bytes(a)) == 0;
}

static bool apply_rule(op_call *call, int rule) {
    const karat_requantize own = call->params.requantize;
    if (rule < 0 || (int)own == rule || !call_has(call, RESCALES) ||
        !karat_tensor_is_quantized(&call->output)) {
        return false;
    }
    problem why;
    call->params.requantize = (karat_requantize)rule;
    if (!call_resolve(call, &why)) { /* not every op has every rule */
        call->params.requantize = own;
    }
    return call->params.requantize != own;
}

/* A bound belongs to its inputs. The other limits may have been widened by hand, and stay. */
static void recompute(test_case *subject, const test_case *golden, pool *memory) {
    problem why;
    subject->has_expect = subject->has_tolerance = false;
    if (!oracle_complete(subject, memory, &why)) { /* an index out of range, from a wrong layer */
        *subject = *golden;
    }
    subject->tolerance.ulp = KARAT_MAX(subject->tolerance.ulp, golden->tolerance.ulp);
    subject->tolerance.abs = fmax(subject->tolerance.abs, golden->tolerance.abs);
    subject->tolerance.rel = fmax(subject->tolerance.rel, golden->tolerance.rel);
}

/* Takes each input from its source, or from that one's `guess`th twin. False if none has one. */
static bool feed(replay *run, const layer *at, size_t guess, step *made) {
    *made = (step){.judged.subject = at->golden};
    op_call *call = &made->judged.subject.call;
    bool changed = apply_rule(call, run->rule);
    bool fed = false;
    for (size_t i = 0; i < call->input_count; i++) {
        const layer *source = at->inputs[i].source;
        for (size_t skipped = 0; source != NULL && skipped < guess; skipped++) {
            source = source->twin;
        }
        if (at->inputs[i].carried) {
            made->has_state = true;
            const bool rounded = karat_dtype_is_float(call->inputs[i].dtype);
            made->inputs = least(made->inputs, run->diverged || run->rule >= 0 ? UNKNOWN
                                               : rounded                       ? UP_TO_ROUNDING
                                                                               : KNOWN);
        }
        if (source == NULL) {
            continue;
        }
        const step *before = &run->steps[source->position];
        changed = changed || !same_data(&call->inputs[i], &before->value);
        call->inputs[i].data = before->value.data;
        made->inputs = least(made->inputs, before->output);
        const layer *unseen = before->first_unseen != NULL ? before->first_unseen : source;
        if (!before->seen &&
            (!made->first_unseen || unseen->position < made->first_unseen->position)) {
            made->first_unseen = unseen;
        }
        fed = true;
    }
    if (changed) {
        recompute(&made->judged.subject, &at->golden, &run->memory);
    }
    return fed;
}

static double largest_finite(const karat_tensor *tensor) {
    double largest = 0;
    for (size_t i = 0, count = tensor_count(tensor); i < count; i++) {
        const double value = tensor_get(tensor, i);
        largest = isfinite(value) ? fmax(largest, fabs(value)) : largest;
    }
    return largest;
}

/* A layer whose inputs are in doubt is not blamed for what that doubt explains. */
static void allow_for_doubt(step *made, pool *memory) {
    const test_case *subject = &made->judged.subject;
    verdict *result = &made->judged.result;
    if (result->status != VERDICT_FAILED || !result->compared || made->inputs == KNOWN) {
        return;
    }
    if (made->inputs == UNKNOWN || !karat_dtype_is_float(subject->expect.dtype)) {
        result->status = VERDICT_SKIPPED;
        result->message =
            pool_format(memory, "%s, but no dump shows what it was given", result->message);
    } else if (passes_with_slack(&result->outcome.output, &subject->expect, &subject->tolerance,
                                 rounding_slack * largest_finite(&subject->expect))) {
        result->status = VERDICT_PASSED;
        result->remark = "it is right but for rounding, and no dump shows what it was given";
    }
}

/* False if there is no further guess to try. */
static bool try_layer(replay *run, const layer *at, size_t guess, step *made) {
    const bool fed = feed(run, at, guess, made);
    made->judged.result = judge_outcome(run->where, &made->judged.subject, &at->dump, &run->memory);
    allow_for_doubt(made, &run->memory);
    return fed && at->guessed;
}

static void replay_layer(replay *run, const layer *at, step *made) {
    const test_case *subject = &made->judged.subject;
    verdict *result = &made->judged.result;
    if (at->golden.call.op == NULL || at->flaw != NULL) {
        *made = (step){
            .judged = {.subject = at->golden, .result = {VERDICT_MALFORMED, .message = at->flaw}}};
    } else {
        /* The last guess is that every input is a constant. */
        bool more = try_layer(run, at, 0, made);
        for (size_t guess = 1; more && result->status == VERDICT_FAILED; guess++) {
            step other;
            more = try_layer(run, at, guess, &other);
            if (other.judged.result.status == VERDICT_PASSED) {
                *made = other;
            }
        }
    }
    problem unlike;
    made->seen = at->flaw == NULL && at->dump.status == OUTCOME_RAN &&
                 comparable(&at->dump.output, &subject->expect, &unlike);
    made->value = made->seen ? at->dump.output : subject->expect;
    if (!made->seen) {
        const bool rounds = !tolerance_is_exact(&subject->tolerance);
        made->output = subject->call.op == NULL || subject->layer.inexact != NULL
                           ? UNKNOWN
                           : least(made->inputs, rounds ? UP_TO_ROUNDING : KNOWN);
    }
    run->passes += result->status == VERDICT_PASSED;
    run->integers_differ |=
        result->status == VERDICT_FAILED && karat_dtype_is_integer(subject->expect.dtype);
    run->diverged |= made->output == UNKNOWN || result->difference.wrong > 0;
}

static replay replay_all(const layer_list *layers, const target *where, int rule) {
    replay run = {.where = where, .rule = rule};
    run.steps = pool_alloc(&run.memory, layers->count, sizeof *run.steps);
    bool stateless_failure = false;
    for (size_t i = 0; i < layers->count; i++) {
        step *made = &run.steps[i];
        replay_layer(&run, layers->items[i], made);
        stateless_failure |= !made->has_state && made->judged.result.status == VERDICT_FAILED;
    }
    /* State may have come from a later layer, one step before. */
    for (size_t i = 0; stateless_failure && i < layers->count; i++) {
        if (run.steps[i].has_state) {
            run.steps[i].inputs = UNKNOWN;
            allow_for_doubt(&run.steps[i], &run.memory);
        }
    }
    return run;
}

/* The rule under which the most layers pass; the cases' own, unless another does better. */
static replay replay_best(const layer_list *layers, const target *where, pool *memory,
                          string_list *findings) {
    replay best = replay_all(layers, where, -1);
    const size_t own_passes = best.passes;
    for (int rule = 0; requantize_names[rule] != NULL && best.integers_differ; rule++) {
        replay other = replay_all(layers, where, rule);
        pool_free(other.passes > best.passes ? &best.memory : &other.memory);
        best = other.passes > best.passes ? other : best;
    }
    if (best.rule >= 0) {
        list_add(findings, memory,
                 "Your run rounds by the rule %s, so the layers are judged by that one. By the "
                 "rule that they were imported with, %zu fewer would pass.",
                 requantize_names[best.rule], best.passes - own_passes);
    }
    return best;
}

static void explain(step *made, pool *memory, string_list *findings) {
    const char *name = made->judged.subject.name;
    verdict *result = &made->judged.result;
    const bool failed = result->status == VERDICT_FAILED;
    if (failed) {
        judge_explain(&made->judged.subject, memory, result);
    }
    if (made->first_unseen == NULL || !result->compared || result->status == VERDICT_PASSED) {
        return;
    }
    const char *range = pool_format(
        memory, "The layers from %s to %s are in doubt: dump those between to tell them apart.",
        made->first_unseen->golden.name, name);
    list_append(findings, memory, range);
    if (failed && !result->diagnosis.exact) {
        result->diagnosis = (diagnosis){"unexplained", range, false};
    }
}

/* Names each stretch of layers that no dump, of theirs or after them, shows anything of. */
static void find_unchecked(const layer_list *layers, step *steps, pool *memory,
                           string_list *findings) {
    for (size_t i = layers->count; i-- > 0;) {
        const layer *at = layers->items[i];
        for (size_t input = 0; steps[i].seen && input < at->golden.call.input_count; input++) {
            if (at->inputs[input].source != NULL) {
                steps[at->inputs[input].source->position].seen = true;
            }
        }
    }
    string_list stretches = {0};
    for (size_t first = 0, end = 0; first < layers->count; first = end + 1) {
        for (end = first;
             end < layers->count && !steps[end].seen && layers->items[end]->selected;) {
            end++;
        }
        if (end > first) {
            list_add(&stretches, memory, end == first + 1 ? "%s" : "%s to %s",
                     layers->items[first]->golden.name, layers->items[end - 1]->golden.name);
        }
    }
    if (stretches.count > 0) {
        list_add(findings, memory, "No dump shows anything of %s.",
                 list_join(&stretches, ", ", memory));
    }
}

bool run_layers(const suite_run *run, pool *memory, string_list *findings, problem *why) {
    const layer_list layers = read_layers(run->cases, run->where, memory);
    replay best = replay_best(&layers, run->where, memory, findings);
    string_list culprits = {0};
    bool alive = true;
    for (size_t i = 0; i < layers.count && alive; i++) {
        judged_case *judged = &best.steps[i].judged;
        if (!layers.items[i]->selected) {
            continue;
        }
        explain(&best.steps[i], memory, findings);
        if (judged->result.status == VERDICT_FAILED) {
            list_append(&culprits, memory, judged->subject.name);
        }
        judged->progress = (double)(i + 1) / (double)layers.count;
        alive = run->take(run->context, judged, why);
    }
    find_unchecked(&layers, best.steps, memory, findings);
    if (culprits.count > 1) {
        list_add(findings, memory, "%zu layers are wrong for the inputs that they were given: %s.",
                 culprits.count, list_join(&culprits, ", ", memory));
    }
    if (culprits.count > 0) {
        list_add(findings, memory, "The first layer that diverges is %s.", culprits.items[0]);
    }
    pool_free(&best.memory);
    return alive;
}
