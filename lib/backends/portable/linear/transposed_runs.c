#include "backends/portable/linear/geometry.h"
#include <karat/base.h>

static karat_tap_range taps_at(const karat_axis_walk *walk, size_t position) {
    if (walk->output == 0) {
        return (karat_tap_range){0};
    }
    const size_t padded = position + walk->pad_before;
    const size_t input = KARAT_MIN(padded / walk->stride, walk->output - 1);
    const size_t first = padded - input * walk->stride;
    if (first >= walk->taps) {
        return (karat_tap_range){0};
    }
    const size_t in_window = (walk->taps - 1 - first) / walk->stride + 1;
    return (karat_tap_range){first, KARAT_MIN(in_window, input + 1), input};
}

bool karat_next_transposed_run(const karat_geometry *geometry, size_t line, size_t most,
                               karat_pixel_run *run) {
    const karat_axis_walk *columns = &geometry->columns;
    const size_t width = columns->input;
    const size_t stride = columns->stride;
    size_t column = 0;
    if (run->count == 0) {
        run->rows = taps_at(&geometry->rows, line % geometry->rows.input);
        run->rows.input += line / geometry->rows.input * geometry->rows.output;
    } else {
        column = run->first - line * width + run->count * stride;
        if (column >= width) {
            column = column % stride + 1;
            if (column == stride || column == width) {
                return false;
            }
        }
    }
    run->first = line * width + column;
    run->step = stride;
    run->columns = taps_at(columns, column);
    for (run->count = 1; run->count < most && column + run->count * stride < width; run->count++) {
        const karat_tap_range next = taps_at(columns, column + run->count * stride);
        if (next.first != run->columns.first || next.count != run->columns.count) {
            break;
        }
    }
    return true;
}

karat_run_tap karat_run_tap_at(const karat_geometry *geometry, const karat_pixel_run *run,
                               size_t index) {
    const size_t down = index / run->columns.count;
    const size_t across = index % run->columns.count;
    const size_t row = run->rows.first + down * geometry->rows.stride;
    const size_t column = run->columns.first + across * geometry->columns.stride;
    return (karat_run_tap){
        row * geometry->columns.taps + column,
        (run->rows.input - down) * geometry->columns.output + run->columns.input - across,
    };
}
