#include "graph/layers.h"
#include "graph/step.h"
#include "oracle/oracle.h"

/* Where a tensor's value at this step comes from. */
typedef struct lineage {
    const char *maker; /* as layer_facts.sources has it */
    size_t inexact;    /* 1 + the first operator behind it that may differ from TFLite Micro */
} lineage;

typedef struct walk {
    const graph *model;
    const char *name;
    int digits;
    lineage *lineages;
    test_case *cases;
} walk;

/* Counts the calls before this one that belong to its operator, and are inner or not as it is. */
static size_t place_in_operator(const graph *model, size_t index) {
    const graph_call *node = &model->calls[index];
    size_t place = 0;
    for (size_t i = index; i-- > 0 && model->calls[i].source == node->source;) {
        place += model->calls[i].is_inner == node->is_inner;
    }
    return place;
}

static const char *case_name(const walk *state, size_t index) {
    const graph *model = state->model;
    const graph_call *node = &model->calls[index];
    const size_t place = place_in_operator(model, index);
    const bool is_last = index + 1 == model->call_count || node[1].source != node->source;
    const char *stem =
        pool_format(model->memory, "%s/%0*zu", state->name, state->digits, node->source);
    if (node->is_inner) {
        return pool_format(model->memory, "%s.%zu_%s", stem, place + 1, node->call.op->name);
    }
    return place == 0 && is_last
               ? pool_format(model->memory, "%s_%s", stem, node->call.op->name)
               : pool_format(model->memory, "%s_%s_%zu", stem, node->call.op->name, place);
}

static const char *note_for(const graph *model, const graph_call *node, const layer_facts *layer,
                            size_t inexact_before) {
    pool *memory = model->memory;
    const karat_shape *declared = &model->tensors[node->outputs[0]].value.shape;
    const char *note =
        pool_format(memory, "%s %zu, %s.", node->is_inner ? "Part of operator" : "Operator",
                    node->source, model->operators[node->source]);
    if (!karat_shape_equal(declared, &node->call.output.shape)) {
        note = pool_format(memory, "%s The model holds the output as %s.", note,
                           shape_text(declared, memory));
    }
    if (node->quirk != NULL) {
        note = pool_format(memory, "%s This follows TFLite Micro: %s.", note, node->quirk);
    }
    if (layer->inexact != NULL) {
        note = pool_format(memory, "%s Not bit-exact with TFLite Micro: %s.", note, layer->inexact);
    } else if (inexact_before != 0) {
        note = pool_format(
            memory,
            "%s Its input comes through operator %zu, and so may differ from TFLite Micro's.", note,
            inexact_before - 1);
    }
    return note;
}

static bool make_case(void *context, size_t index, const op_call *call, pool *memory,
                      karat_tensor *outputs, problem *why) {
    const walk *state = context;
    const graph_call *node = &state->model->calls[index];
    test_case *subject = &state->cases[index];
    *subject = (test_case){.name = case_name(state, index), .call = *call};
    if (!oracle_complete(subject, memory, why)) {
        return false;
    }
    const char **sources = (const char **)pool_alloc(memory, call->input_count, sizeof *sources);
    size_t inexact = 0;
    for (size_t i = 0; i < call->input_count; i++) {
        const lineage *from = &state->lineages[node->inputs[i]];
        sources[i] = from->maker;
        inexact = inexact != 0 ? inexact : from->inexact;
    }
    const graph_edge *edge = &node->at_edges;
    subject->layer = node->inexact == NULL && edge->is_met && edge->is_met(call, subject->expects)
                         ? (layer_facts){sources, edge->inexact, edge->inexact_by}
                         : (layer_facts){sources, node->inexact, 0};
    subject->note = note_for(state->model, node, &subject->layer, inexact);
    for (size_t i = 0; i < call_output_count(&node->call); i++) {
        outputs[i] = subject->expects[i];
        state->lineages[node->outputs[i]] =
            (lineage){subject->name, subject->layer.inexact != NULL ? node->source + 1 : inexact};
    }
    return true;
}

/* The tensors that no case of this step makes, and that the user's run may hold otherwise. */
static void mark_lineages(const walk *state, size_t step) {
    const graph *model = state->model;
    for (size_t i = 0; i < model->tensor_count && step > 0; i++) {
        state->lineages[i].maker = model->tensors[i].role == GRAPH_STATE ? "state" : NULL;
    }
    for (size_t i = 0; i < model->gap_output_count; i++) {
        const gap_output *output = &model->gap_outputs[i];
        const char *maker =
            pool_format(model->memory, output->is_only ? "%s/%0*zu_custom" : "%s/%0*zu_custom_%zu",
                        state->name, state->digits, output->source, output->part);
        state->lineages[output->tensor] = (lineage){maker, output->source + 1};
    }
}

bool graph_layers(const graph *model, const char *name, size_t step, test_case **cases,
                  problem *why) {
    pool *memory = model->memory;
    *cases = pool_alloc(memory, model->call_count, sizeof **cases);
    walk state = {model, name, 2, pool_alloc(memory, model->tensor_count, sizeof(lineage)), *cases};
    for (size_t count = model->operator_count; count > 100; count = (count + 9) / 10) {
        state.digits++;
    }
    mark_lineages(&state, step);
    /* The earlier steps only leave the state, and the library is far quicker than the oracle. */
    const void **values = graph_start(model, memory);
    for (size_t earlier = graph_has_state(model) ? 0 : step; earlier < step; earlier++) {
        SCOPED pool scratch = {0};
        graph_feed_step(model, earlier, values);
        if (!graph_step(model, values, graph_library, NULL, &scratch, why)) {
            return FAIL_AT(why, "step %zu", earlier);
        }
    }
    graph_feed_step(model, step, values);
    bool made = true;
    for (size_t i = 0; i < model->call_count && made; i++) {
        made = graph_call_run(model, i, values, make_case, &state, memory, why);
    }
    return made;
}
