#include "graph/feed.h"
#include "format/tensor_file.h"
#include "graph/step.h"
#include "oracle/resolved.h"
#include "util/file.h"
#include "util/random.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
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

/* Small integers, read four bytes at a time, soon give a float that no signal has. */
static bool looks_real(const karat_tensor *floats) {
    for (size_t i = 0; i < tensor_count(floats); i++) {
        const double size = fabs(tensor_get(floats, i));
        if (size != 0 && !(size > 1e-20 && size < 1e9)) {
            return false;
        }
    }
    return true;
}

/* Raw bytes are steps in the input's own dtype, or else one step of floats. */
static bool read_raw(const char *path, const karat_tensor *input, pool *memory, karat_tensor *given,
                     problem *why) {
    struct stat facts;
    const size_t bytes = stat(path, &facts) == 0 ? (size_t)facts.st_size : 0;
    const size_t step_bytes = karat_tensor_bytes(input);
    const karat_tensor real = {.dtype = KARAT_FLOAT32, .shape = input->shape};
    if (bytes != step_bytes && bytes == karat_tensor_bytes(&real)) {
        if (!tensor_read(path, &real, memory, given, why)) {
            return false;
        }
        if (bytes < step_bytes || looks_real(given)) {
            complain("note: %s is read as one step of float32; for steps of %s, give a .npy", path,
                     dtype_names[input->dtype]);
            return true;
        }
    }
    karat_tensor like = *input;
    if (step_bytes > 0 && bytes > step_bytes && bytes % step_bytes == 0) {
        like.shape = (karat_shape){1, {bytes / step_bytes * tensor_count(input)}};
    }
    return tensor_read(path, &like, memory, given, why);
}

/* Whether each run of elements that an axis of `a` spans within a step is one of `b` too. */
static bool has_strides_of(const karat_shape *b, const karat_shape *a, size_t count) {
    for (size_t i = 0; i < a->rank; i++) {
        const size_t stride = shape_product(a, i, a->rank);
        bool found = stride == 1 || stride >= count;
        for (size_t j = 0; j < b->rank; j++) {
            found = found || shape_product(b, j, b->rank) == stride;
        }
        if (!found) {
            return false;
        }
    }
    return true;
}

/* 0 if it does not fit. Axes may be merged or split, but not put in another order. */
static size_t count_steps(const karat_tensor *given, const karat_tensor *input) {
    const size_t count = tensor_count(input);
    if (count == 0 || tensor_count(given) % count != 0) {
        return tensor_count(given) == count;
    }
    const bool fits = has_strides_of(&given->shape, &input->shape, count) ||
                      has_strides_of(&input->shape, &given->shape, count);
    return fits ? tensor_count(given) / count : 0;
}

/* Floats are real values. Integers are stored values, in whatever integer dtype they come. */
static bool convert(const karat_tensor *given, karat_tensor *input, pool *memory, problem *why) {
    const bool is_real = karat_dtype_is_float(given->dtype) || karat_dtype_is_float(input->dtype);
    const karat_quantization *has = &given->quantization;
    const karat_quantization *wants = &input->quantization;
    if (!is_real && karat_tensor_is_quantized(given) &&
        (has->scale != wants->scale || has->zero_point != wants->zero_point)) {
        return FAIL(why,
                    "it has scale %.9g and zero point %d, but the model takes scale %.9g and zero "
                    "point %d; give it as floats to have it quantized",
                    has->scale, has->zero_point, wants->scale, wants->zero_point);
    }
    if (given->dtype == input->dtype) {
        input->data = given->data;
        return true;
    }
    if (is_real) {
        op_call call = op_call_of(OP_CONVERT, given, 1, *input);
        return call_resolve(&call, why) && graph_library(NULL, 0, &call, memory, input, why);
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

static bool read_steps(const char *argument, const karat_tensor *input, pool *memory,
                       karat_tensor *given, size_t *steps, problem *why) {
    if (path_has_extension(argument, ".bin")
            ? !read_raw(argument, input, memory, given, why)
            : !tensor_read_argument(argument, NULL, memory, given, why)) {
        return false;
    }
    *steps = count_steps(given, input);
    return *steps > 0 ||
           FAIL(why, "%.200s: it is %s, but the model takes %s, once for each step", argument,
                tensor_type_text(given, memory), tensor_type_text(input, memory));
}

static bool take(graph *model, graph_tensor *tensor, karat_tensor given, size_t steps,
                 problem *why) {
    karat_tensor all = tensor->value;
    if (tensor_count(&all) > 0 && model->steps != 0 && model->steps != steps) {
        return FAIL(why, "it holds %zu step(s), but another tensor holds %zu", steps, model->steps);
    }
    if (all.quantization.scales != NULL && steps > 1) {
        return FAIL(why, "an input that is quantized per channel takes one step");
    }
    model->steps = tensor_count(&all) > 0 ? steps : model->steps;
    all.shape = given.shape = steps_shape(&all.shape, steps);
    tensor->is_given = convert(&given, &all, model->memory, why);
    tensor->fed = all.data;
    return tensor->is_given;
}

/* The first input from `first` on of which the tensor is one step, or 0. */
static size_t exact_fit(const graph *model, size_t first, const karat_tensor *given) {
    for (size_t i = first; i < model->input_count; i++) {
        if (count_steps(given, &model->tensors[model->inputs[i]].value) == 1) {
            return i;
        }
    }
    return 0;
}

/* With inputs to spare, an argument that does not fit one is kept for a later one. */
static bool take_inputs(graph *model, const string_list *arguments, problem *why) {
    if (arguments->count > model->input_count) {
        return FAIL(why, "the model takes %zu input(s), but --input is given %zu times",
                    model->input_count, arguments->count);
    }
    for (size_t i = 0, used = 0; used < arguments->count; i++) {
        graph_tensor *input = &model->tensors[model->inputs[i]];
        const char *argument = arguments->items[used];
        const bool spare = model->input_count - i > arguments->count - used;
        karat_tensor given;
        size_t steps = 0;
        if (input->role != GRAPH_INPUT) {
            used += !spare; /* the operators that read it say what is wrong */
        } else if (read_steps(argument, &input->value, model->memory, &given, &steps, why)) {
            const size_t later = spare && steps > 1 ? exact_fit(model, i + 1, &given) : 0;
            if (later != 0 && model->input_count - later >= arguments->count - used) {
                continue;
            }
            used++;
            if (!take(model, input, given, steps, why)) {
                return FAIL_AT(why, "%.200s", argument);
            }
        } else if (!spare) {
            return false;
        }
    }
    return true;
}

/* "7=t.npy" for operator 7's output, "7_1=t.npy" for its second. */
static bool take_given(graph *model, const char *argument, problem *why) {
    char *rest = NULL;
    const size_t source = strtoull(argument, &rest, 10);
    const size_t part = *rest == '_' ? strtoull(rest + 1, &rest, 10) : 0;
    if (*argument < '0' || *argument > '9' || *rest++ != '=') {
        return FAIL(why, "it must be OPERATOR=TENSOR, or OPERATOR_OUTPUT=TENSOR, as in 7=t.npy");
    }
    graph_tensor *output = graph_gap_output(model, source, part);
    if (output == NULL) {
        return FAIL(why, "it names no output of an operator that cannot be expressed");
    }
    karat_tensor given;
    size_t steps = 0;
    return read_steps(rest, &output->value, model->memory, &given, &steps, why) &&
           take(model, output, given, steps, why);
}

static bool draw_missing(graph *model, rng source, problem *why) {
    for (size_t i = 0; i < model->tensor_count; i++) {
        graph_tensor *tensor = &model->tensors[i];
        if (tensor->fed == NULL && (tensor->role == GRAPH_INPUT || tensor->role == GRAPH_UNKNOWN)) {
            karat_tensor all = tensor->value;
            all.shape = steps_shape(&all.shape, model->steps);
            if (!shape_within_limit(&all.shape, why)) {
                return false;
            }
            draw(&all, &source, model->memory);
            tensor->fed = all.data;
        }
    }
    return true;
}

bool graph_feed(graph *model, const feed_request *request, problem *why) {
    if (!take_inputs(model, &request->inputs, why)) {
        return false;
    }
    for (size_t i = 0; i < request->given.count; i++) {
        if (!take_given(model, request->given.items[i], why)) {
            return FAIL_AT(why, "--given %.200s", request->given.items[i]);
        }
    }
    for (size_t i = 0; i < model->input_count && request->inputs.count > 0; i++) {
        const graph_tensor *input = &model->tensors[model->inputs[i]];
        if (!input->is_given) {
            complain("no --input is given for the model's input %zu, %s: it is drawn from the seed",
                     i, tensor_type_text(&input->value, model->memory));
        }
    }
    model->steps = KARAT_MAX(model->steps, 1U);
    return draw_missing(model, rng_for(request->seed, "import"), why);
}

bool graph_feed_like(graph *model, const graph *earlier, uint64_t seed, problem *why) {
    model->steps = earlier->steps;
    for (size_t i = 0; i < model->input_count; i++) {
        model->tensors[model->inputs[i]] = earlier->tensors[earlier->inputs[i]];
    }
    for (size_t i = 0; i < model->gap_output_count; i++) {
        const gap_output *output = &model->gap_outputs[i];
        const graph_tensor *same = graph_gap_output(earlier, output->source, output->part);
        if (same != NULL) {
            model->tensors[output->tensor] = *same;
        }
    }
    return draw_missing(model, rng_for(seed, "gaps"), why);
}
