#include "tflite/layers.h"
#include "oracle/oracle.h"
#include "tflite/mapping.h"

/* For each tensor, the first operator behind it that was left out or is inexact: its index + 1. */
typedef struct ancestry {
    size_t omitted;
    size_t inexact;
} ancestry;

typedef struct walk {
    model *graph;
    const char *name;
    karat_requantize rule;
    ancestry *ancestries;
    layers *made;
} walk;

static size_t inexact_ancestor(const walk *state, const model_operator *source) {
    for (size_t i = 0; i < source->inputs.count; i++) {
        const int64_t index = flat_integer_at(source->inputs, i);
        if (index >= 0 && state->ancestries[index].inexact != 0) {
            return state->ancestries[index].inexact;
        }
    }
    return 0;
}

/* The two float rules exist for dense layers and convolutions only. */
static void apply_rule(op_call *call, karat_requantize rule) {
    const bool is_float = rule == KARAT_REQUANTIZE_FLOAT32 || rule == KARAT_REQUANTIZE_FLOAT64;
    if (call_is_fixed(call) && (!is_float || call->op->family == FAMILY_LINEAR)) {
        call->params.requantize = rule;
    }
}

static const char *note_for(const mapping *map, size_t index, size_t inexact_before,
                            const karat_shape *declared) {
    pool *memory = map->graph->memory;
    const char *note = pool_format(memory, "Operator %zu, %s.", index, map->source->name);
    if (!karat_shape_equal(declared, &map->call->output.shape)) {
        note = pool_format(memory, "%s The model holds the output as %s.", note,
                           shape_text(declared, memory));
    }
    if (map->inexact != NULL) {
        note = pool_format(memory, "%s Not bit-exact with TFLite Micro: %s.", note, map->inexact);
    } else if (inexact_before != 0) {
        note = pool_format(
            memory,
            "%s Its input comes through operator %zu, and so may differ from TFLite Micro's.", note,
            inexact_before - 1);
    }
    return note;
}

static const char *case_name(const walk *state, const mapping *map, size_t index) {
    pool *memory = state->graph->memory;
    int digits = 2;
    for (size_t last = state->graph->operator_count - 1; last >= 100; last /= 10) {
        digits++;
    }
    const char *part = map->source->outputs.count > 1 ? pool_format(memory, "_%zu", map->part) : "";
    return pool_format(memory, "%s/%0*zu_%s%s", state->name, digits, index, map->call->op->name,
                       part);
}

/* Sets the mapping's refusal if it makes no case. */
static void make_case(walk *state, size_t index, mapping *map) {
    pool *memory = state->graph->memory;
    test_case *subject = pool_alloc(memory, 1, sizeof *subject);
    map->call = &subject->call;
    map_operator(map);
    problem why;
    if (map->refusal == NULL) {
        apply_rule(map->call, state->rule);
        if (!call_resolve(map->call, &why) || !oracle_complete(subject, memory, &why)) {
            map_refuse(map, "%s", why.text);
        }
    }
    model_tensor *output = model_tensor_at(state->graph, map->source->outputs, map->part);
    if (map->refusal != NULL || output == NULL) {
        pool_release(memory, subject);
        return;
    }
    const size_t inexact_before = inexact_ancestor(state, map->source);
    state->ancestries[output - state->graph->tensors].inexact =
        map->inexact != NULL ? index + 1 : inexact_before;
    subject->name = case_name(state, map, index);
    subject->note = note_for(map, index, inexact_before, &output->value.shape);
    output->value.data = subject->expect.data;
    POOL_APPEND(memory, state->made->cases, state->made->case_count, subject);
}

static void omit(walk *state, size_t index, const mapping *map) {
    model *graph = state->graph;
    const size_t before =
        map->missing != NULL ? state->ancestries[map->missing - graph->tensors].omitted : 0;
    for (size_t i = 0; i < map->source->outputs.count; i++) {
        const int64_t output = flat_integer_at(map->source->outputs, i);
        if (output >= 0) {
            state->ancestries[output].omitted = before != 0 ? before : index + 1;
        }
    }
    const char *reason =
        before != 0
            ? pool_format(graph->memory, "is left out: it depends on operator %zu", before - 1)
            : pool_format(graph->memory, "cannot be expressed: %s", map->refusal);
    string_list *omissions = &state->made->omissions;
    const char *line =
        pool_format(graph->memory, "operator %zu, %s, %s", index, map->source->name, reason);
    POOL_APPEND(graph->memory, omissions->items, omissions->count, line);
}

bool model_layers(model *graph, const char *name, karat_requantize rule, layers *made,
                  problem *why) {
    *made = (layers){0};
    walk state = {graph, name, rule,
                  pool_alloc(graph->memory, graph->tensor_count, sizeof(ancestry)), made};
    for (size_t index = 0; index < graph->operator_count && !graph->file.broken; index++) {
        const model_operator *source = &graph->operators[index];
        for (size_t part = 0; part == 0 || part < source->outputs.count; part++) {
            mapping map = {.graph = graph, .source = source, .part = part};
            make_case(&state, index, &map);
            if (map.refusal != NULL) {
                omit(&state, index, &map);
                break;
            }
        }
    }
    return model_is_sound(graph, why);
}
