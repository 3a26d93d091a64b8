#include "format/number.h"
#include "report/report.h"
#include <math.h>

enum {
    BINS = 140,
    BIN_PIXELS = 4,
    PLOT_WIDTH = BINS * BIN_PIXELS,
    PLOT_HEIGHT = 120,
    LEFT = 76,
    TOP = 22
};

/* The worst of the elements whose inputs fall in one column of the plot. */
typedef struct bin {
    bool used;
    bool fails;
    double steps; /* infinite for a wrong NaN or infinity */
    size_t element;
} bin;

/* Inputs are placed by their rank among floats, which gives every binade the same width. */
static double fill_bins(bin bins[BINS], const test_case *subject, const karat_tensor *got) {
    const karat_tensor *x = &subject->call.inputs[0];
    const size_t count = tensor_count(x);
    int64_t lowest = INT64_MAX;
    int64_t highest = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(tensor_get(x, i))) {
            lowest = KARAT_MIN(lowest, tensor_float_rank(x, i));
            highest = KARAT_MAX(highest, tensor_float_rank(x, i));
        }
    }
    double most = 1;
    for (size_t i = 0; i < count; i++) {
        if (isnan(tensor_get(x, i))) {
            continue;
        }
        const double distance = element_distance(got, &subject->expect, i);
        const double steps = distance == 0 || isinf(distance)
                                 ? distance
                                 : (double)element_steps(got, &subject->expect, i);
        bin *column = &bins[(tensor_float_rank(x, i) - lowest) * BINS / (highest - lowest + 1)];
        if (!column->used || steps > column->steps) {
            column->steps = steps;
            column->element = i;
        }
        column->used = true;
        column->fails =
            column->fails || !element_passes(got, &subject->expect, &subject->tolerance, i);
        most = isfinite(steps) ? fmax(most, steps) : most;
    }
    return most;
}

static void print_axes(FILE *stream, const bin bins[BINS], const karat_tensor *x, double most) {
    fprintf(stream,
            "<path class='axis' d='M-6 0V%dH%d'/><text x='-10' y='4' text-anchor='end'>%.4g</text>"
            "<text x='-10' y='%d' text-anchor='end'>0</text>",
            PLOT_HEIGHT + 6, PLOT_WIDTH, most, PLOT_HEIGHT + 4);
    for (int column = 0, next_label = 0; column < BINS; column++) {
        if (bins[column].used && column >= next_label) {
            fprintf(stream,
                    "<path class='axis' d='M%d %dv4'/><text x='%d' y='%d' "
                    "text-anchor='middle'>%.3g</text>",
                    column * BIN_PIXELS, PLOT_HEIGHT + 6, column * BIN_PIXELS, PLOT_HEIGHT + 22,
                    tensor_get(x, bins[column].element));
            next_label = column + 18;
        }
    }
}

void print_error_plot(FILE *stream, const test_case *subject, const karat_tensor *got) {
    const karat_tensor *x = &subject->call.inputs[0];
    if (!call_has(&subject->call, APPROXIMATES) || !call_has(&subject->call, IS_ELEMENTWISE) ||
        !karat_dtype_is_float(x->dtype) || tensor_count(x) != tensor_count(got) ||
        tensor_count(x) == 0) {
        return;
    }
    bin bins[BINS] = {{0}};
    const double most = fill_bins(bins, subject, got);
    fprintf(stream,
            "<figure><svg role='img' aria-label='error against input' width='%d' height='%d'><g "
            "transform='translate(%d %d)'>",
            PLOT_WIDTH + LEFT + 30, PLOT_HEIGHT + TOP + 28, LEFT, TOP);
    print_axes(stream, bins, x, most);
    for (int column = 0; column < BINS; column++) {
        const bin *at = &bins[column];
        if (at->used) {
            const bool special = isinf(at->steps);
            const char *failing = special ? "special" : "wrong";
            fprintf(
                stream,
                "<circle class='%s' cx='%d' cy='%.0f' r='2.5'><title>x = %s: %.4g</title></circle>",
                at->fails ? failing : "fine", column * BIN_PIXELS,
                special ? -14.0 : PLOT_HEIGHT * (1 - log1p(at->steps) / log1p(most)),
                element_text(x, at->element).text, at->steps);
        }
    }
    fputs("</g></svg><figcaption>Error in units of the last place against input, both on "
          "logarithmic scales</figcaption></figure>\n",
          stream);
}
