#include "backends/portable/linear/overlap.h"
#include <karat/base.h>

/* The first input that this output or a later one reads, or one before it. */
static size_t first_input(const karat_axis_walk *walk, size_t output) {
    const size_t padded = output * walk->stride;
    return padded < walk->pad_before ? 0 : KARAT_MIN(padded - walk->pad_before, walk->input);
}

/* The same for a pixel of a line, as an element of x. */
static size_t first_element(const karat_geometry *geometry, size_t line, size_t column) {
    const karat_axis_walk *rows = &geometry->rows;
    const size_t row = line / rows->output * rows->input + first_input(rows, line % rows->output);
    return (row * geometry->columns.input + first_input(&geometry->columns, column)) *
           geometry->inputs;
}

static size_t excess(size_t written, size_t unread) {
    return written > unread ? written - unread : 0;
}

size_t karat_forward_lead(const karat_geometry *geometry, size_t bytes, bool copies) {
    const size_t width = geometry->columns.output;
    size_t lead = 0;
    size_t later = SIZE_MAX; /* the first element that a later pixel reads */
    for (size_t pixel = geometry->pixels; pixel-- > 0;) {
        const size_t own = KARAT_MIN(first_element(geometry, pixel / width, pixel % width), later);
        lead = KARAT_MAX(lead, excess((pixel + 1) * geometry->outputs, copies ? later : own));
        later = own;
    }
    return lead * bytes;
}

size_t karat_band_lead(const karat_geometry *geometry, size_t bytes, size_t height) {
    const size_t image_lines = geometry->rows.output;
    const size_t line_size = geometry->columns.output * geometry->outputs;
    size_t lead = 0;
    for (size_t line = 0, end = 0; line < geometry->lines; line = end) {
        end = line + KARAT_MIN(height, image_lines - line % image_lines);
        lead = KARAT_MAX(lead, excess(end * line_size, first_element(geometry, line, 0)));
    }
    return lead * bytes;
}
