/*
 * A convolution makes a band of rows in scratch, and the add takes it from there before the next
 * band is begun. Both are ordinary calls, so this holds for any dtype and any kernel.
 */
#include "compile/arena.h"
#include "compile/layer.h"
#include "compile/window.h"
#include "oracle/resolved.h"

/* More would save little more RAM, and each band reads the rows at its edges again. */
enum { BANDS = 8 };

typedef struct pairing {
    const graph_call *conv;
    const graph_call *add;
    size_t side; /* the add's input that the convolution makes */
    size_t x_row_bytes;
    size_t band_row_bytes;
    size_t y_row_bytes;
} pairing;

static size_t count_readers(const graph *model, size_t tensor) {
    size_t readers = 0;
    for (size_t i = 0; i < model->call_count; i++) {
        for (size_t k = 0; k < model->calls[i].call.input_count; k++) {
            readers += model->calls[i].inputs[k] == tensor;
        }
    }
    for (size_t i = 0; i < model->output_count; i++) {
        readers += model->outputs[i] == tensor;
    }
    return readers;
}

static bool can_be_cut(const karat_tensor *tensor, size_t count) {
    return tensor_count(tensor) == count && !tensor->quantization.scales &&
           karat_dtype_bits(tensor->dtype) >= 8;
}

static bool find_pairing(const graph *model, const layer *first, const layer *second,
                         pairing *pair) {
    *pair = (pairing){&model->calls[first->call], &model->calls[second->call], .side = 0};
    const op_call *conv = &pair->conv->call;
    const op_call *add = &pair->add->call;
    const size_t between = first->outputs[0];
    if ((conv->op->id != OP_CONV2D && conv->op->id != OP_DEPTHWISE_CONV2D) ||
        !call_has(add, IS_BINARY) || second->input_count != 2) {
        return false;
    }
    pair->side = second->inputs[1] == between;
    const karat_tensor *x = &conv->inputs[0];
    const size_t count = tensor_count(&conv->output);
    const size_t rows = conv->output.shape.sizes[1];
    if (second->inputs[pair->side] != between || x->shape.sizes[0] != 1 || rows < 2 ||
        tensor_count(x) == 0 || !can_be_cut(x, tensor_count(x)) ||
        !can_be_cut(&conv->output, count) || !can_be_cut(&add->inputs[0], count) ||
        !can_be_cut(&add->inputs[1], count) || !can_be_cut(&add->output, count) ||
        karat_tensor_bytes(&add->inputs[!pair->side]) != karat_tensor_bytes(&add->output) ||
        model->tensors[between].role != GRAPH_ACTIVATION ||
        model->tensors[second->outputs[0]].role != GRAPH_ACTIVATION ||
        model->tensors[second->inputs[!pair->side]].role == GRAPH_CONSTANT) {
        return false;
    }
    pair->x_row_bytes = karat_tensor_bytes(x) / x->shape.sizes[1];
    pair->band_row_bytes = karat_tensor_bytes(&conv->output) / rows;
    pair->y_row_bytes = karat_tensor_bytes(&add->output) / rows;
    return count_readers(model, between) == 1;
}

/* The convolution of so many output rows from `row` on, and the first row of x that it reads. */
static bool cut_convolution(op_call *conv, size_t row, size_t rows, size_t *x_row) {
    const op_params *params = &conv->params;
    op_padding padding = window_padding(conv);
    const int64_t reach = ((int64_t)conv->inputs[1].shape.sizes[1] - 1) * params->dilation[0] + 1;
    const int64_t top = (int64_t)row * params->stride[0] - padding.cells[0];
    const int64_t bottom = top + ((int64_t)rows - 1) * params->stride[0] + reach;
    const int64_t first = KARAT_MAX(top, 0);
    const int64_t end = KARAT_MIN(bottom, (int64_t)conv->inputs[0].shape.sizes[1]);
    if (end <= first) {
        return false;
    }
    padding.cells[0] = (int32_t)(first - top);
    padding.cells[1] = (int32_t)(bottom - end);
    conv->params.padding = padding;
    conv->inputs[0].shape.sizes[1] = (size_t)(end - first);
    *x_row = (size_t)first;
    problem why;
    return call_resolve(conv, &why);
}

static bool add_band(const pairing *pair, size_t row, size_t rows, karat_isa isa, pool *memory,
                     layer *fused) {
    op_call *conv = pool_copy(memory, &pair->conv->call, sizeof *conv);
    op_call *add = pool_copy(memory, &pair->add->call, sizeof *add);
    kernel_call *parts = &fused->parts[fused->part_count];
    size_t x_row = 0;
    problem why;
    if (!cut_convolution(conv, row, rows, &x_row)) {
        return false;
    }
    add->inputs[0].shape = add->inputs[1].shape = add->output.shape = conv->output.shape;
    if (!kernel_call_plan(conv, isa, memory, &parts[0], &why) ||
        !kernel_call_plan(add, isa, memory, &parts[1], &why)) {
        return false;
    }
    parts[0].inputs[0] = (operand){pair->conv->inputs[0], x_row * pair->x_row_bytes};
    parts[1].inputs[!pair->side] =
        (operand){pair->add->inputs[!pair->side], row * pair->y_row_bytes};
    parts[1].outputs[0] = (operand){pair->add->outputs[0], row * pair->y_row_bytes};
    fused->part_count += 2;
    return true;
}

/* The band lies behind the kernels' own scratch. */
static void place_band(const pairing *pair, size_t band_bytes, layer *fused) {
    size_t start = 0;
    for (size_t i = 0; i < fused->part_count; i++) {
        start = KARAT_MAX(start, fused->parts[i].plan->scratch_bytes);
    }
    start += -start % ARENA_ALIGNMENT;
    for (size_t i = 0; i < fused->part_count; i += 2) {
        fused->parts[i].outputs[0] = (operand){LAYER_SCRATCH, start};
        fused->parts[i + 1].inputs[pair->side] = (operand){LAYER_SCRATCH, start};
    }
    fused->scratch_bytes = start + band_bytes;
}

/* What the bands before it have written must end before the rows of x that a band reads. */
static void find_overlaps(const pairing *pair, size_t y_band_bytes, pool *memory, layer *fused) {
    size_t lead = 0;
    bool adds_in_place = true;
    for (size_t i = 0; i < fused->part_count; i += 2) {
        const size_t read = fused->parts[i].inputs[0].start;
        const size_t written = fused->parts[i + 1].outputs[0].start;
        lead = KARAT_MAX(lead, written > read ? written - read : 0);
        adds_in_place = adds_in_place && (fused->parts[i + 1].plan->in_place >> !pair->side & 1);
    }
    const size_t inputs[] = {pair->conv->inputs[0], pair->add->inputs[!pair->side]};
    const bool adds_x = inputs[0] == inputs[1];
    fused->inputs = pool_copy(memory, inputs, sizeof inputs);
    fused->input_count = adds_x ? 1 : 2;
    fused->lead = adds_x ? KARAT_MAX(lead, y_band_bytes) : lead;
    fused->in_place = adds_x ? lead == 0 && adds_in_place : (uint32_t)adds_in_place << 1;
}

bool layer_fuse(const graph *model, const layer *first, const layer *second, karat_isa isa,
                layer *fused) {
    pool *memory = model->memory;
    pairing pair;
    if (!find_pairing(model, first, second, &pair)) {
        return false;
    }
    *fused = *second;
    fused->parts = pool_alloc(memory, (size_t)2 * BANDS, sizeof *fused->parts);
    fused->part_count = 0;
    const size_t rows = pair.conv->call.output.shape.sizes[1];
    const size_t band = (rows + BANDS - 1) / BANDS;
    for (size_t row = 0; row < rows; row += band) {
        if (!add_band(&pair, row, KARAT_MIN(band, rows - row), isa, memory, fused)) {
            return false;
        }
    }
    place_band(&pair, band * pair.band_row_bytes, fused);
    find_overlaps(&pair, band * pair.y_row_bytes, memory, fused);
    fused->name = pool_format(memory, "%s+%s", first->name, second->name);
    fused->kernel =
        pool_format(memory, "%s+%s", fused->parts[0].plan->kernel, fused->parts[1].plan->kernel);
    return true;
}
