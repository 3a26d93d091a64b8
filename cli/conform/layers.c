/* Replaying a user's run of a model, layer by layer, from its dumps. */
#include "conform/suite_run.h"
#include "format/name_map.h"
#include "oracle/oracle.h"
#include "oracle/resolved.h"
#include "target/outputs.h"
#include "util/file.h"
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct layer layer;

typedef struct layer_input {
    const layer *source; /* NULL for a constant, the model's input, or state */
    bool carried;        /* state from an earlier step, which no dump shows */
} layer_input;

struct layer {
    size_t position;
    test_case golden;
    const char *flaw; /* why it is malformed, or NULL */
    bool selected;    /* an operator that has no case is a layer too, with only a name and expect */
    outcome dump;
    layer_input inputs[OP_MAX_INPUTS];

    /*
     * Release 1.0 named no sources, so they are guessed: the latest layer whose output is that
     * input, bit for bit. `twin` is the next earlier layer with this one's output.
     */
    bool guessed;
    const layer *twin;
};

typedef struct dumped_model {
    const target *dumps;
    pool *memory;
    layer **layers; /* a layer's sources come before it */
    size_t count;
    name_map by_name;
    name_map by_output;
    string_list *findings;
} dumped_model;

/* The importer may give a tensor another shape, but never other values. */
static const char *content_key(const layer *within, const karat_tensor *tensor, pool *memory) {
    return pool_format(memory, "%s/%d/%zu/%" PRIx64, path_folder(within->golden.name, memory),
                       (int)tensor->dtype, tensor_count(tensor), tensor_digest(tensor));
}

static void add_layer(dumped_model *model, layer *made) {
    const test_case *golden = &made->golden;
    made->position = model->count;
    POOL_APPEND(model->memory, model->layers, model->count, made);
    if (made->flaw == NULL) {
        made->dump = outputs_find(model->dumps, golden, model->memory);
        made->twin =
            name_map_put(&model->by_output, content_key(made, &golden->expect, model->memory), made,
                         model->memory);
        name_map_put(&model->by_name, golden->name, made, model->memory);
    }
}

static const layer *named_source(dumped_model *model, const char *name, const karat_tensor *input) {
    const layer *known = name_map_get(&model->by_name, name);
    if (known != NULL) {
        const karat_tensor *output = &known->golden.expect;
        return output->dtype == input->dtype && tensor_count(output) == tensor_count(input) ? known
                                                                                            : NULL;
    }
    layer *made = pool_alloc(model->memory, 1, sizeof *made);
    made->golden.name = name;
    made->golden.expect = *input;
    add_layer(model, made);
    return made;
}

static void find_sources(dumped_model *model, layer *made) {
    const char *const *names = made->golden.layer.sources;
    const op_call *call = &made->golden.call;
    const char *slash = strrchr(made->golden.name, '/');
    made->guessed = !names && isdigit((unsigned char)*(slash ? slash + 1 : made->golden.name));
    for (size_t i = 0; i < call->input_count; i++) {
        layer_input *input = &made->inputs[i];
        if (made->guessed) {
            input->source =
                name_map_get(&model->by_output, content_key(made, &call->inputs[i], model->memory));
        } else if (names && names[i]) {
            input->carried = strcmp(names[i], "state") == 0;
            input->source = input->carried ? NULL : named_source(model, names[i], &call->inputs[i]);
        }
    }
}

/* Every case of the suite, selected or not. */
static void read_layers(dumped_model *model, suite *cases) {
    suite_give_all(cases);
    for (;;) {
        layer *made = pool_alloc(model->memory, 1, sizeof *made);
        test_case *golden = &made->golden;
        problem why;
        const suite_step read = suite_next(cases, model->memory, golden, &why);
        if (read == SUITE_END) {
            return;
        }
        made->selected = suite_took_last(cases);
        if (read == SUITE_MALFORMED) {
            made->flaw = pool_string(model->memory, why.text);
        } else if (!oracle_complete(golden, model->memory, &why)) {
            made->flaw =
                pool_format(model->memory, "%s:%zu: %s", golden->path, golden->line, why.text);
        } else {
            find_sources(model, made);
        }
        add_layer(model, made);
    }
}

/* How well a tensor of the user's run is known. */
typedef enum certainty { KNOWN, UP_TO_ROUNDING, UNKNOWN } certainty;

/* Without dumps between them, the float errors of layers add up: this much of the largest value. */
static const double rounding_slack = 1e-4;

/* One layer of the user's run. */
typedef struct replayed {
    judged_case judged; /* the subject has the run's inputs, and what they should give */
    karat_tensor value; /* what the run handed on: the dump, or else the oracle's output */
    certainty inputs;
    const char *doubt; /* why they would be unknown */
    certainty output;
    const layer *first_unseen; /* of the layers without a dump that lead straight to this one */
    bool has_state;            /* an input comes from an earlier step */
    bool seen;                 /* its output is dumped, or reaches a dump */
} replayed;

/* The whole run, taken to follow one rounding rule. */
typedef struct replay {
    pool memory;
    const target *where;
    int rule; /* a karat_requantize, or -1 for each case's own */
    replayed *layers;
    size_t passes;
    bool integers_differ; /* in some layer that fails, which another rule might cure */
    bool diverged; /* so far, some layer is not known to give its golden output or near enough */
} replay;

static certainty less_certain(certainty a, certainty b) {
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
static void recompute(replayed *made, const test_case *golden, pool *memory) {
    test_case *subject = &made->judged.subject;
    problem why;
    subject->has_expect = subject->has_tolerance = false;
    if (!oracle_complete(subject, memory, &why)) { /* an index out of range, from a wrong layer */
        *subject = *golden;
        made->inputs = UNKNOWN;
        made->doubt = pool_format(memory, "what it was given is invalid: %s", why.text);
    }
    subject->tolerance.ulp = KARAT_MAX(subject->tolerance.ulp, golden->tolerance.ulp);
    subject->tolerance.abs = fmax(subject->tolerance.abs, golden->tolerance.abs);
    subject->tolerance.rel = fmax(subject->tolerance.rel, golden->tolerance.rel);
}

/* Takes each input from its source, or from that one's `guess`th twin. False if none has one. */
static bool feed(replay *run, const layer *at, size_t guess, replayed *made) {
    *made = (replayed){.judged.subject = at->golden, .doubt = "no dump shows what it was given"};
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
            const certainty at_best =
                karat_dtype_is_float(call->inputs[i].dtype) ? UP_TO_ROUNDING : KNOWN;
            made->inputs =
                less_certain(made->inputs, run->diverged || run->rule >= 0 ? UNKNOWN : at_best);
        }
        if (source == NULL) {
            continue;
        }
        const replayed *before = &run->layers[source->position];
        changed = changed || !same_data(&call->inputs[i], &before->value);
        call->inputs[i].data = before->value.data;
        made->inputs = less_certain(made->inputs, before->output);
        const layer *unseen = before->first_unseen != NULL ? before->first_unseen : source;
        if (!before->seen &&
            (!made->first_unseen || unseen->position < made->first_unseen->position)) {
            made->first_unseen = unseen;
        }
        fed = true;
    }
    if (changed) {
        recompute(made, &at->golden, &run->memory);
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
static void allow_for_doubt(replayed *made, pool *memory) {
    const test_case *subject = &made->judged.subject;
    verdict *result = &made->judged.result;
    if (result->status != VERDICT_FAILED || !result->compared || made->inputs == KNOWN) {
        return;
    }
    if (made->inputs == UNKNOWN || !karat_dtype_is_float(subject->expect.dtype)) {
        result->status = VERDICT_SKIPPED;
        result->message = pool_format(memory, "%s, but %s", result->message, made->doubt);
    } else if (passes_with_slack(&result->outcome.output, &subject->expect, &subject->tolerance,
                                 rounding_slack * largest_finite(&subject->expect))) {
        result->status = VERDICT_PASSED;
        result->remark = "it is right but for rounding, and no dump shows what it was given";
    }
}

/* False if there is no further guess to try. */
static bool try_layer(replay *run, const layer *at, size_t guess, replayed *made) {
    const bool fed = feed(run, at, guess, made);
    made->judged.result = judge_outcome(run->where, &made->judged.subject, &at->dump, &run->memory);
    allow_for_doubt(made, &run->memory);
    return fed && at->guessed;
}

static void replay_layer(replay *run, const layer *at, replayed *made) {
    const test_case *subject = &made->judged.subject;
    verdict *result = &made->judged.result;
    if (at->golden.call.op == NULL || at->flaw != NULL) {
        *made = (replayed){
            .judged = {.subject = at->golden, .result = {VERDICT_MALFORMED, .message = at->flaw}}};
    } else {
        /* The last guess is that every input is a constant. */
        bool more = try_layer(run, at, 0, made);
        for (size_t guess = 1; more && result->status == VERDICT_FAILED; guess++) {
            replayed other;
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
                           : less_certain(made->inputs, rounds ? UP_TO_ROUNDING : KNOWN);
    }
    run->passes += result->status == VERDICT_PASSED;
    run->integers_differ |=
        result->status == VERDICT_FAILED && karat_dtype_is_integer(subject->expect.dtype);
    run->diverged |= made->output == UNKNOWN || result->difference.wrong > 0;
}

static replay replay_all(const dumped_model *model, int rule) {
    replay run = {.where = model->dumps, .rule = rule};
    run.layers = pool_alloc(&run.memory, model->count, sizeof *run.layers);
    bool stateless_failure = false;
    for (size_t i = 0; i < model->count; i++) {
        replayed *made = &run.layers[i];
        replay_layer(&run, model->layers[i], made);
        stateless_failure |= !made->has_state && made->judged.result.status == VERDICT_FAILED;
    }
    /* State may have come from a later layer, one step before. */
    for (size_t i = 0; stateless_failure && i < model->count; i++) {
        if (run.layers[i].has_state) {
            run.layers[i].inputs = UNKNOWN;
            allow_for_doubt(&run.layers[i], &run.memory);
        }
    }
    return run;
}

/* The rule under which the most layers pass; the cases' own, unless another does better. */
static replay replay_best(const dumped_model *model) {
    replay best = replay_all(model, -1);
    const size_t own_passes = best.passes;
    for (int rule = 0; requantize_names[rule] != NULL && best.integers_differ; rule++) {
        replay other = replay_all(model, rule);
        pool_free(other.passes > best.passes ? &best.memory : &other.memory);
        best = other.passes > best.passes ? other : best;
    }
    if (best.rule >= 0) {
        list_add(model->findings, model->memory,
                 "Your run rounds by the rule %s, so the layers are judged by that one. By the "
                 "rule that they were imported with, %zu fewer would pass.",
                 requantize_names[best.rule], best.passes - own_passes);
    }
    return best;
}

static void explain(const dumped_model *model, replayed *made) {
    verdict *result = &made->judged.result;
    const bool failed = result->status == VERDICT_FAILED;
    if (failed) {
        judge_explain(&made->judged.subject, model->memory, result);
    }
    if (made->first_unseen == NULL || !result->compared || result->status == VERDICT_PASSED) {
        return;
    }
    const char *range =
        pool_format(model->memory,
                    "The layers from %s to %s are in doubt: dump those between to tell them apart.",
                    made->first_unseen->golden.name, made->judged.subject.name);
    list_append(model->findings, model->memory, range);
    if (failed && !result->diagnosis.exact) {
        result->diagnosis = (diagnosis){"unexplained", range, false};
    }
}

/* Names each stretch of layers that no dump, of theirs or after them, shows anything of. */
static void find_unchecked(const dumped_model *model, replayed *run) {
    for (size_t i = model->count; i-- > 0;) {
        const layer *at = model->layers[i];
        for (size_t input = 0; run[i].seen && input < at->golden.call.input_count; input++) {
            if (at->inputs[input].source != NULL) {
                run[at->inputs[input].source->position].seen = true;
            }
        }
    }
    string_list stretches = {0};
    for (size_t first = 0, end = 0; first < model->count; first = end + 1) {
        for (end = first; end < model->count && !run[end].seen && model->layers[end]->selected;) {
            end++;
        }
        if (end > first) {
            list_add(&stretches, model->memory, end == first + 1 ? "%s" : "%s to %s",
                     model->layers[first]->golden.name, model->layers[end - 1]->golden.name);
        }
    }
    if (stretches.count > 0) {
        list_add(model->findings, model->memory, "No dump shows anything of %s.",
                 list_join(&stretches, ", ", model->memory));
    }
}

bool run_layers(const suite_run *run, pool *memory, string_list *findings, problem *why) {
    dumped_model model = {run->where, memory, .findings = findings};
    read_layers(&model, run->cases);
    replay best = replay_best(&model);
    string_list culprits = {0};
    bool alive = true;
    for (size_t i = 0; i < model.count && alive; i++) {
        judged_case *judged = &best.layers[i].judged;
        if (!model.layers[i]->selected) {
            continue;
        }
        explain(&model, &best.layers[i]);
        if (judged->result.status == VERDICT_FAILED) {
            list_append(&culprits, memory, judged->subject.name);
        }
        judged->progress = (double)(i + 1) / (double)model.count;
        alive = run->take(run->context, judged, why);
    }
    find_unchecked(&model, best.layers);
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
