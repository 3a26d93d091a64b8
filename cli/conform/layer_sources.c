#include "conform/layer_sources.h"
#include "format/name_map.h"
#include "oracle/oracle.h"
#include "target/outputs.h"
#include "util/file.h"
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef struct reader {
    target *dumps;
    pool *memory;
    layer_list layers;
    name_map by_name;
    name_map by_output;
} reader;

/* The importer may give a tensor another shape, but never other values. */
static const char *content_key(const layer *within, const karat_tensor *tensor, pool *memory) {
    return pool_format(memory, "%s/%d/%zu/%" PRIx64, path_folder(within->golden.name, memory),
                       (int)tensor->dtype, tensor_count(tensor), tensor_digest(tensor));
}

static void add_layer(reader *state, layer *made) {
    const test_case *golden = &made->golden;
    made->position = state->layers.count;
    POOL_APPEND(state->memory, state->layers.items, state->layers.count, made);
    if (made->flaw == NULL) {
        made->dump = outputs_find(state->dumps, golden, state->memory);
        made->twin =
            name_map_put(&state->by_output, content_key(made, &golden->expect, state->memory), made,
                         state->memory);
        name_map_put(&state->by_name, golden->name, made, state->memory);
    }
}

static const layer *named_source(reader *state, const char *name, const karat_tensor *input) {
    const layer *known = name_map_get(&state->by_name, name);
    if (known != NULL) {
        const karat_tensor *output = &known->golden.expect;
        return output->dtype == input->dtype && tensor_count(output) == tensor_count(input) ? known
                                                                                            : NULL;
    }
    layer *made = pool_alloc(state->memory, 1, sizeof *made);
    made->golden.name = name;
    made->golden.expect = *input;
    add_layer(state, made);
    return made;
}

static void find_sources(reader *state, layer *made) {
    const char *const *names = made->golden.layer.sources;
    const op_call *call = &made->golden.call;
    const char *slash = strrchr(made->golden.name, '/');
    made->guessed = !names && isdigit((unsigned char)*(slash ? slash + 1 : made->golden.name));
    for (size_t i = 0; i < call->input_count; i++) {
        layer_input *input = &made->inputs[i];
        if (made->guessed) {
            input->source =
                name_map_get(&state->by_output, content_key(made, &call->inputs[i], state->memory));
        } else if (names && names[i]) {
            input->carried = strcmp(names[i], "state") == 0;
            input->source = input->carried ? NULL : named_source(state, names[i], &call->inputs[i]);
        }
    }
}

layer_list read_layers(suite *cases, target *dumps, pool *memory) {
    reader state = {.dumps = dumps, .memory = memory};
    suite_give_all(cases);
    for (;;) {
        layer *made = pool_alloc(memory, 1, sizeof *made);
        problem why;
        const suite_step step = suite_next(cases, memory, &made->golden, &why);
        if (step == SUITE_END) {
            return state.layers;
        }
        made->selected = suite_took_last(cases);
        if (step == SUITE_MALFORMED) {
            made->flaw = pool_string(memory, why.text);
        } else if (!oracle_complete(&made->golden, memory, &why)) {
            made->flaw =
                pool_format(memory, "%s:%zu: %s", made->golden.path, made->golden.line, why.text);
        } else {
            find_sources(&state, made);
        }
        add_layer(&state, made);
    }
}
