/*
 * A convolution makes a band of rows in scratch, and the add takes it from there before the next
 * band is begun. Both are ordinary calls, so this holds for any dtype and any kernel.
 */
#include "compile/arena.h"
#include "compile/layer.h"
#include "oracle/resolved.h"

/* More would save little more RAM, and each band reads the rows at its edges again. */
enum { BANDS = 8 };

static bool has_one_reader(const graph *model, size_t tensor) {
    size_t readers = 0;
    for (size_t i = 0; i < model->call_count; i++) {
        readers += count_among(tensor, model->calls[i].inputs, model->calls[i].call.input_count);
    }
    return readers == 1 && !graph_is_output(model, tensor);
}

static bool can_be_cut(const karat_tensor *tensor, size_t count) {
    return tensor_count(tensor) == count && !tensor->quantization.scales &&
           karat_dtype_bits(tensor->dtype) >= 8;
}

/* `side` is the add's input that the convolution would make. */
static bool are_a_pair(const graph *model, const graph_call *first, const graph_call *second,
                       size_t side) {
    const op_call *conv = &first->call;
    const op_call *add = &second->call;
    const karat_tensor *x = &conv->inputs[0];
    const size_t between = first->outputs[0];
    const size_t count = tensor_count(&conv->output);
    return call_has(conv, HAS_DILATION) && call_has(add, IS_BINARY) &&
           second->inputs[side] == between && x->shape.sizes[0] == 1 &&
           conv->output.shape.sizes[1] >= 2 && tensor_count(x) > 0 &&
           can_be_cut(x, tensor_count(x)) && can_be_cut(&conv->output, count) &&
           can_be_cut(&add->inputs[0], count) && can_be_cut(&add->inputs[1], count) &&
           can_be_cut(&add->output, count) &&
           karat_tensor_bytes(&add->inputs[!side]) == karat_tensor_bytes(&add->output) &&
           model->tensors[between].role == GRAPH_ACTIVATION &&
           model->tensors[second->outputs[0]].role == GRAPH_ACTIVATION &&
           model->tensors[second->inputs[!side]].role != GRAPH_CONSTANT &&
           has_one_reader(model, between);
}

/* The two calls for so many output rows from `row` on. Where the band lies is left open. */
static bool add_band(const graph_call *first, const graph_call *second, size_t side, size_t row,
                     size_t rows, pool *memory, layer *fused) {
    op_call conv = first->call;
    op_call add = second->call;
    const resolved whole = resolve_parameters(&conv, memory);
    const window_axis *down = &whole.window[0];
    const int64_t top = (int64_t)row * down->stride - down->before;
    const int64_t reach =
        ((int64_t)rows - 1) * down->stride + (down->size - 1) * down->dilation + 1;
    const size_t start = karat_tensor_bytes(&add.output) / (size_t)down->output * row;
    conv.params.padding =
        (op_padding){KARAT_PADDING_EXPLICIT,
                     {0, 0, (int32_t)whole.window[1].before, (int32_t)whole.window[1].after}};
    if (!layer_add_rows(fused, &conv, first->inputs[0], top, top + reach, memory)) {
        return false;
    }
    add.inputs[0].shape = add.inputs[1].shape = add.output.shape = conv.output.shape;
    problem why;
    kernel_call *part = layer_add_part(fused, &add, memory, &why);
    if (part) {
        part->inputs[!side] = (operand){second->inputs[!side], start};
        part->outputs[0] = (operand){second->outputs[0], start};
    }
    return part != NULL;
}

/* The band lies behind the kernels' own scratch. The first is the largest. */
static void place_band(layer *fused, size_t side) {
    const size_t start = fused->scratch_bytes + -fused->scratch_bytes % ARENA_ALIGNMENT;
    for (size_t i = 0; i < fused->part_count; i += 2) {
        fused->parts[i].outputs[0] = (operand){LAYER_SCRATCH, start};
        fused->parts[i + 1].inputs[side] = (operand){LAYER_SCRATCH, start};
    }
    fused->scratch_bytes = start + karat_tensor_bytes(&fused->parts[0].call->output);
}

/* What the bands before it have written must end before the rows of x that a band reads. */
static void find_overlaps(layer *fused, size_t side, pool *memory) {
    const kernel_call *parts = fused->parts;
    size_t lead = 0;
    bool adds_in_place = true;
    for (size_t i = 0; i < fused->part_count; i += 2) {
        const size_t read = parts[i].inputs[0].start;
        const size_t written = parts[i + 1].outputs[0].start;
        lead = KARAT_MAX(lead, written > read ? written - read : 0);
        adds_in_place = adds_in_place && (parts[i + 1].plan->in_place >> !side & 1);
    }
    const size_t inputs[] = {parts[0].inputs[0].tensor, parts[1].inputs[!side].tensor};
    const bool adds_x = inputs[0] == inputs[1];
    fused->inputs = pool_copy(memory, inputs, sizeof inputs);
    fused->input_count = adds_x ? 1 : 2;
    fused->lead = adds_x ? KARAT_MAX(lead, karat_tensor_bytes(&parts[1].call->output)) : lead;
    fused->in_place = adds_x ? lead == 0 && adds_in_place : (uint32_t)adds_in_place << 1;
}

bool layer_fuse(const graph *model, const layer *first, const layer *second, layer *fused) {
    pool *memory = model->memory;
    const graph_call *conv = first->node;
    const graph_call *add = second->node;
    const size_t side = add->inputs[1] == conv->outputs[0];
    if (second->input_count != 2 || !are_a_pair(model, conv, add, side)) {
        return false;
    }
    layer made = layer_begin(add, second->isa, memory);
    const size_t rows = conv->call.output.shape.sizes[1];
    const size_t band = (rows + BANDS - 1) / BANDS;
    for (size_t row = 0; row < rows; row += band) {
        if (!add_band(conv, add, side, row, KARAT_MIN(band, rows - row), memory, &made)) {
            return false;
        }
    }
    place_band(&made, side);
    find_overlaps(&made, side, memory);
    made.name = pool_format(memory, "%s+%s", first->name, second->name);
    made.kernel = pool_format(memory, "%s+%s", made.kernel, made.parts[1].plan->kernel);
    *fused = made;
    return true;
}
