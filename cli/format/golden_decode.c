#include "format/golden_decode.h"
#include "format/literal.h"
#include "format/tensor_file.h"
#include <math.h>
#include <string.h>

static bool decode_expect(const node *at, size_t index, pool *memory, test_case *made,
                          problem *why) {
    const karat_tensor *output = &made->call.outputs[index];
    karat_tensor *expect = &made->expects[index];
    if (!tensor_decode_or_read(at, memory, expect, why)) {
        return false;
    }
    if (expect->dtype != output->dtype || !karat_shape_equal(&expect->shape, &output->shape)) {
        return FAIL_IN(at, why, "its dtype and shape are %s, but the output's are %s",
                       tensor_type_text(expect, memory), tensor_type_text(output, memory));
    }
    expect->quantization = output->quantization;
    made->has_expect = true;
    return true;
}

static bool decode_limit(const node *at, double *limit, problem *why) {
    return !at ||
           (literal_double(at, limit, why) && ((isfinite(*limit) && *limit >= 0) ||
                                               EXPECTED(at, "a finite limit of 0 or more", why)));
}

static bool decode_bound(const node *at, const karat_tensor *output, pool *memory,
                         karat_tensor *bound, problem *why) {
    if (!tensor_decode_or_read(at, memory, bound, why)) {
        return false;
    }
    const size_t count = tensor_count(bound);
    if (count != tensor_count(output) ||
        (bound->shape.rank > 1 && !karat_shape_equal(&bound->shape, &output->shape))) {
        return FAIL_IN(at, why, "its shape is %s, but the output's is %s",
                       shape_text(&bound->shape, memory), shape_text(&output->shape, memory));
    }
    bound->shape = output->shape;
    if (karat_tensor_is_quantized(bound)) {
        return FAIL_IN(at, why, "a bound holds limits on stored values, and has no scale");
    }
    for (size_t i = 0; i < count; i++) {
        if (!(tensor_get(bound, i) >= 0)) {
            return FAIL_IN(at, why, "the limit at %s is not 0 or more",
                           coordinates_text(&bound->shape, i, memory));
        }
    }
    return true;
}

static bool decode_tolerance(const node *at, size_t index, pool *memory, test_case *made,
                             problem *why) {
    enum { ULP, ABS, REL, BOUND, LIMIT_COUNT };
    static const char *const keys[LIMIT_COUNT + 1] = {"ulp", "abs", "rel", "bound"};
    const node *values[LIMIT_COUNT];
    tolerance *limits = &made->tolerances[index];
    int64_t ulp = 0;
    if (!map_unpack(at, "key", keys, values, why) ||
        (values[ULP] && !literal_integer(values[ULP], 0, INT64_MAX, &ulp, why)) ||
        !decode_limit(values[ABS], &limits->abs, why) ||
        !decode_limit(values[REL], &limits->rel, why)) {
        return false;
    }
    made->has_tolerance = true;
    limits->ulp = (uint64_t)ulp;
    limits->has_bound = values[BOUND] != NULL;
    return !values[BOUND] ||
           decode_bound(values[BOUND], &made->call.outputs[index], memory, &limits->bound, why);
}

bool golden_decode(const node *expect, const node *limits, size_t index, pool *memory,
                   test_case *made, problem *why) {
    return (!expect || decode_expect(expect, index, memory, made, why)) &&
           (!limits || decode_tolerance(limits, index, memory, made, why));
}

/* Sets values[i] to what the mapping has for input `first + i`, of `count`. */
static bool unpack_by_input(const node *map, const char *what, const op_call *call, size_t first,
                            size_t count, pool *memory, const node **values, problem *why) {
    const char *names[OP_MAX_INPUTS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        names[i] = call_input_name(call, first + i, memory);
    }
    return map_unpack(map, what, names, values, why);
}

bool state_decode(const node *at, pool *memory, test_case *made, problem *why) {
    static const char *const keys[] = {"expect", "tolerance", NULL};
    const size_t count = call_output_count(&made->call) - 1;
    const node *states[OP_MAX_OUTPUTS];
    if (!unpack_by_input(at, "state", &made->call, 1, count, memory, states, why)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const node *values[2] = {0};
        if (states[i] && !map_unpack(states[i], "key", keys, values, why)) {
            return false;
        }
        if (values[0] && !made->has_expect) {
            return FAIL_IN(values[0], why, "the output needs its `expect` too");
        }
        if (!golden_decode(values[0], values[1], i + 1, memory, made, why)) {
            return false;
        }
    }
    return true;
}

static bool copy_text(const node *at, const char *wanted, pool *memory, const char **text,
                      problem *why) {
    const bool read = !at || node_text(at, wanted, text, why);
    *text = at && read ? pool_string(memory, *text) : NULL;
    return read;
}

static bool decode_sources(const node *at, pool *memory, test_case *made, problem *why) {
    const size_t count = made->call.input_count;
    const char **sources = pool_alloc(memory, count, sizeof *sources);
    const node *values[OP_MAX_INPUTS];
    bool read = unpack_by_input(at, "input", &made->call, 0, count, memory, values, why);
    for (size_t i = 0; read && i < count; i++) {
        read = copy_text(values[i], "a case's name", memory, &sources[i], why);
    }
    made->layer.sources = sources;
    return read;
}

bool layer_decode(const node *at, pool *memory, test_case *made, problem *why) {
    enum { SOURCES, INEXACT, INEXACT_BY, KEY_COUNT };
    static const char *const keys[KEY_COUNT + 1] = {"sources", "inexact", "inexact_by"};
    static const char lead[] = "Not bit-exact with TFLite Micro: ";
    if (!at) {
        const char *noted = made->note ? strstr(made->note, lead) : NULL;
        const char *reason = noted ? noted + strlen(lead) : "";
        const size_t length = strlen(reason);
        made->layer.inexact =
            length > 0 ? pool_copy(memory, reason, length - (reason[length - 1] == '.')) : NULL;
        return true;
    }
    const node *values[KEY_COUNT];
    return map_unpack(at, "key", keys, values, why) &&
           (!values[SOURCES] || decode_sources(values[SOURCES], memory, made, why)) &&
           copy_text(values[INEXACT], "a reason", memory, &made->layer.inexact, why) &&
           decode_limit(values[INEXACT_BY], &made->layer.inexact_by, why);
}
