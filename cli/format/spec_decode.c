#include "format/spec_decode.h"
#include "format/golden_decode.h"
#include "format/input_limits.h"
#include "format/param.h"
#include "format/tensor_decode.h"
#include "format/yaml_tree.h"
#include "oracle/resolved.h"

enum {
    VERSION,
    NAME,
    NOTE,
    OP,
    PARAMS,
    INPUTS,
    OUTPUT,
    EXPECT,
    TOLERANCE,
    STATE,
    LAYER,
    KEY_COUNT
};

static const char *const spec_keys[KEY_COUNT + 1] = {
    "version", "name",   "note",      "op",    "params", "inputs",
    "output",  "expect", "tolerance", "state", "layer",
};

const char *spec_name(const node *root) {
    const map_entry *entry = map_find(root, "name");
    const node *name = entry ? entry->value : NULL;
    const bool fit = name && node_is_scalar(name) && !node_is_null(name) && name->length > 0 &&
                     name->length <= MAX_NAME_BYTES;
    return fit ? name->text : NULL;
}

static bool decode_heading(const node *root, const node *const *values, pool *memory,
                           test_case *made, problem *why) {
    if (values[NAME] && !spec_name(root)) {
        return EXPECTED(values[NAME],
                        pool_format(memory, "a name of 1 to %d bytes", MAX_NAME_BYTES), why);
    }
    if (values[NOTE] && !node_is_scalar(values[NOTE])) {
        return EXPECTED(values[NOTE], "text", why);
    }
    made->note = values[NOTE] ? pool_string(memory, values[NOTE]->text) : NULL;
    if (!values[OP]) {
        return FAIL_IN(root, why, "a spec needs an `op`");
    }
    const char *name = NULL;
    op_id id = 0;
    if (!node_text(values[OP], "an op", &name, why)) {
        return false;
    }
    if (!op_find(name, &id, why)) {
        return LOCATE(values[OP], why);
    }
    op_call_init(&made->call, id);
    return true;
}

/* The call's inputs and params are known: per-channel scales are counted against its shape. */
static bool decode_output(const node *at, pool *memory, op_call *call, problem *why) {
    enum { DTYPE, SCALE, ZERO_POINT, AXIS, OUTPUT_KEY_COUNT };
    static const char *const keys[OUTPUT_KEY_COUNT + 1] = {"dtype", "scale", "zero_point", "axis"};
    const node *values[OUTPUT_KEY_COUNT] = {at};
    karat_tensor *output = &call->output;
    const map_entry *shape = map_find(at, "shape");
    if (shape) {
        return FAIL_IN(shape->key, why, "unknown key \"shape\": an output's shape is inferred");
    }
    if (!node_is_scalar(at) && !map_unpack(at, "key", keys, values, why)) {
        return false;
    }
    if (!values[DTYPE]) {
        return FAIL_IN(at, why, "an output that is given needs a `dtype`");
    }
    if (!dtype_decode(values[DTYPE], &output->dtype, why)) {
        return false;
    }
    if (values[AXIS] && call->op->shape(call, &output->shape) != KARAT_OK) {
        return true; /* resolving the call will say why it has no shape */
    }
    const quantization_nodes nodes = {values[SCALE], values[ZERO_POINT], values[AXIS]};
    return quantization_decode(&nodes, memory, output, why);
}

static bool decode_call(const node *root, const node *const *values,
                        const spec_overrides *overrides, pool *memory, op_call *call,
                        problem *why) {
    static const origin flag = {.name = "--output"};
    const node *output = values[OUTPUT];
    if (!params_decode(root, values[PARAMS], &overrides->params, memory, call, why) ||
        !inputs_decode(root, values[INPUTS], &overrides->inputs, memory, call, why) ||
        (overrides->output && !yaml_read_text(overrides->output, &flag, memory, &output, why))) {
        return false;
    }
    if (!output) {
        call_default_output(call);
    } else if (!decode_output(output, memory, call, why)) {
        return false;
    }
    return call_resolve(call, why) || LOCATE(root, why);
}

bool spec_decode(const node *root, const spec_overrides *overrides, pool *memory, test_case *made,
                 problem *why) {
    if (root->kind != NODE_MAP) {
        return EXPECTED(root, "a mapping with `op` and `inputs` (`---` starts the next case)", why);
    }
    const node *values[KEY_COUNT];
    if (!version_decode(root, why) || !map_unpack(root, "key", spec_keys, values, why) ||
        !decode_heading(root, values, memory, made, why) ||
        !decode_call(root, values, overrides, memory, &made->call, why)) {
        return false;
    }
    if (overrides->inputs.count > 0 || overrides->params.count > 0 || overrides->output) {
        return true;
    }
    return golden_decode(values[EXPECT], values[TOLERANCE], 0, memory, made, why) &&
           (!values[STATE] || state_decode(values[STATE], memory, made, why)) &&
           layer_decode(values[LAYER], memory, made, why);
}
