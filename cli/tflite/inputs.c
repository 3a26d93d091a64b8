#include "tflite/inputs.h"
#include "format/tensor_file.h"
#include "oracle/oracle.h"
#include "util/file.h"
#include "util/random.h"
#include <sys/stat.h>

/* An unquantized integer is likely an index or a count, so it stays small. */
static void draw(karat_tensor *input, rng *source, pool *memory) {
    const bool quantized = karat_tensor_is_quantized(input);
    const int64_t lowest = quantized ? karat_dtype_lowest(input->dtype) : 0;
    const int64_t highest =
        quantized || karat_dtype_bits(input->dtype) == 8 ? karat_dtype_highest(input->dtype) : 1;
    tensor_allocate(input, memory);
    for (size_t i = 0; i < tensor_count(input); i++) {
        if (karat_dtype_is_float(input->dtype)) {
            tensor_set(input, i, 2 * rng_unit(source) - 1);
        } else {
            tensor_set_integer(input, i, rng_between(source, lowest, highest));
        }
    }
}

static bool read_given(const char *argument, const karat_tensor *input, pool *memory,
                       karat_tensor *given, problem *why) {
    if (!path_has_extension(argument, ".bin")) {
        return tensor_read_argument(argument, NULL, memory, given, why);
    }
    /* Raw bytes are the input's own dtype, unless they are the size of floats. */
    struct stat facts;
    karat_tensor like = *input;
    const karat_tensor real = {.dtype = KARAT_FLOAT32, .shape = input->shape};
    if (stat(argument, &facts) == 0 && (size_t)facts.st_size != karat_tensor_bytes(input) &&
        (size_t)facts.st_size == karat_tensor_bytes(&real)) {
        like = real;
    }
    return tensor_read(argument, &like, memory, given, why);
}

static bool encode(const karat_tensor *given, karat_tensor *input, pool *memory, problem *why) {
    op_call *call = pool_alloc(memory, 1, sizeof *call);
    op_call_init(call, OP_CONVERT);
    call->inputs[call->input_count++] = *given;
    call->output = *input;
    return call_resolve(call, why) && oracle_run(call, memory, input, why);
}

/* Integers are stored values, in whatever integer dtype they come. */
static bool store(const karat_tensor *given, karat_tensor *input, pool *memory, problem *why) {
    const karat_quantization *has = &given->quantization;
    const karat_quantization *wants = &input->quantization;
    if (karat_tensor_is_quantized(given) &&
        (has->scale != wants->scale || has->zero_point != wants->zero_point)) {
        return FAIL(why,
                    "it has scale %.9g and zero point %d, but the model takes scale %.9g and zero "
                    "point %d; give it as floats to have it quantized",
                    has->scale, has->zero_point, wants->scale, wants->zero_point);
    }
    tensor_allocate(input, memory);
    for (size_t i = 0; i < tensor_count(input); i++) {
        const int64_t value = tensor_get_integer(given, i);
        if (value < karat_dtype_lowest(input->dtype) || value > karat_dtype_highest(input->dtype)) {
            return FAIL(why, "the value at %s does not fit the model's %s",
                        coordinates_text(&input->shape, i, memory), dtype_names[input->dtype]);
        }
        tensor_set_integer(input, i, value);
    }
    return true;
}

/* With inputs to spare, an argument that does not have this one's shape is kept for a later one. */
static bool feed(const char *argument, bool may_pass, karat_tensor *input, pool *memory,
                 problem *why) {
    karat_tensor given;
    if (!read_given(argument, input, memory, &given, why)) {
        return may_pass;
    }
    if (!tensor_adopt_shape(&given, &input->shape)) {
        return may_pass || FAIL(why, "%.200s: it is %s, but the model takes %s", argument,
                                tensor_type_text(&given, memory), tensor_type_text(input, memory));
    }
    const bool real = karat_dtype_is_float(given.dtype) || karat_dtype_is_float(input->dtype);
    return (real ? encode : store)(&given, input, memory, why) || FAIL_AT(why, "%.200s", argument);
}

bool model_feed(model *graph, const string_list *arguments, uint64_t seed, problem *why) {
    if (arguments->count > graph->inputs.count) {
        return FAIL(why, "the model takes %zu input(s), but --input is given %zu times",
                    graph->inputs.count, arguments->count);
    }
    rng source = rng_for(seed, "import");
    for (size_t i = 0, used = 0; i < graph->inputs.count; i++) {
        model_tensor *input = model_tensor_at(graph, graph->inputs, i);
        const bool spare = graph->inputs.count - i > arguments->count - used;
        if (input == NULL || input->unusable != NULL) {
            used += !spare; /* the operators that read it will say what is wrong */
            continue;
        }
        input->value.data = NULL;
        if (used < arguments->count &&
            !feed(arguments->items[used], spare, &input->value, graph->memory, why)) {
            return false;
        }
        if (input->value.data != NULL) {
            used++;
            continue;
        }
        draw(&input->value, &source, graph->memory);
        if (arguments->count > 0) {
            complain("no --input is given for the model's input %zu, %s: it is drawn from the seed",
                     i, tensor_type_text(&input->value, graph->memory));
        }
    }
    return true;
}
