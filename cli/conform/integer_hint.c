#include "conform/integer_hint.h"
#include "format/number.h"
#include "oracle/resolved.h"
#include "target/target.h"

const char *integer_hint(const op_call *call, const karat_tensor *output, pool *memory) {
    const karat_tensor *x = &call->inputs[call->op->data_input];
    const bool stays_whole = call_has(call, HAS_INTEGER_FORM) && karat_dtype_bits(x->dtype) >= 32;
    if (!call_has(call, COMPUTES) || stays_whole || !is_plain_integer(x) ||
        output->dtype != x->dtype || karat_tensor_is_quantized(&call->output)) {
        return NULL;
    }
    test_case *real = pool_alloc(memory, 1, sizeof *real);
    real->call = *call;
    real->call.output.dtype = KARAT_FLOAT32;
    target *host = NULL;
    outcome ran = {0};
    problem why;
    if (!call_resolve(&real->call, &why) || !target_open(&(target_options){0}, &host, &why)) {
        return NULL;
    }
    const bool done = host->run(host, real, memory, &ran, NULL, &why) && ran.status == OUTCOME_RAN;
    target_close(host);
    for (size_t i = 0, count = done ? tensor_count(output) : 0; i < count; i++) {
        if ((float)tensor_get(output, i) != tensor_get(&ran.output, i)) {
            return pool_format(memory,
                               "%s is %s without a scale, and so is the output, which holds %s as "
                               "%s. For real results add --output float32; for quantized ones give "
                               "each a scale",
                               call_input_name(call, call->op->data_input, memory),
                               dtype_names[x->dtype], element_text(&ran.output, i).text,
                               element_text(output, i).text);
        }
    }
    return NULL;
}
