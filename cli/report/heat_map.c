#include "report/report.h"
#include <math.h>

enum { MOST_ROWS = 48, MOST_COLUMNS = 64, MAP_WIDTH = 420, MAP_HEIGHT = 192, MARGIN = 52 };

/* Element i lies in row i / (inner * columns) % rows, and in column i / inner % columns. */
typedef struct projection {
    size_t rows;
    size_t columns;
    size_t inner;
    const char *caption;
} projection;

static void print_map(FILE *stream, projection view, const karat_tensor *got,
                      const karat_tensor *want, const tolerance *limits) {
    const size_t rows = KARAT_MIN(view.rows, (size_t)MOST_ROWS);
    const size_t columns = KARAT_MIN(view.columns, (size_t)MOST_COLUMNS);
    double worst[MOST_ROWS][MOST_COLUMNS] = {{0}}; /* the error in each square; 0 if all pass */
    double largest = 0;                            /* of the finite ones */
    for (size_t i = 0, count = tensor_count(got); i < count; i++) {
        if (!element_passes(got, want, limits, i)) {
            const size_t row = i / view.inner / view.columns % view.rows * rows / view.rows;
            const size_t column = i / view.inner % view.columns * columns / view.columns;
            const double error = element_distance(got, want, i);
            worst[row][column] = fmax(worst[row][column], error);
            largest = isfinite(error) ? fmax(largest, error) : largest;
        }
    }
    const size_t width = columns * KARAT_CLAMP(MAP_WIDTH / columns, (size_t)6, (size_t)22);
    const size_t height = rows * KARAT_MIN(MAP_HEIGHT / rows, (size_t)18);
    fprintf(stream,
            "<figure><svg role='img' aria-label='heat map' width='%zu' height='%zu'><g "
            "transform='translate(%d 2)'>"
            "<svg width='%zu' height='%zu' viewBox='0 0 %zu %zu' preserveAspectRatio='none' "
            "shape-rendering='crispEdges'>"
            "<rect class='right' width='%zu' height='%zu'/>",
            width + MARGIN + 30, height + 22, MARGIN, width, height, columns, rows, columns, rows);
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const double error = worst[row][column];
            if (error > 0) {
                fprintf(stream, "<path class='%s' opacity='%.2f' d='M%zu %zuh1v1h-1z'/>",
                        isfinite(error) ? "wrong" : "special",
                        isfinite(error) ? 0.35 + 0.65 * error / largest : 1.0, column, row);
            }
        }
    }
    fprintf(stream, "</svg><text x='-6' y='11' text-anchor='end'>0</text><text y='%zu'>0</text>",
            height + 14);
    if (height > 24) {
        fprintf(stream, "<text x='-6' y='%zu' text-anchor='end'>%zu</text>", height - 2,
                view.rows - 1);
    }
    if (width > 24) {
        fprintf(stream, "<text x='%zu' y='%zu' text-anchor='end'>%zu</text>", width, height + 14,
                view.columns - 1);
    }
    fprintf(stream, "</g></svg><figcaption>%s; full red is off by %.4g</figcaption></figure>\n",
            view.caption, largest);
}

/* A map one column wide is laid on its side, and one of a single element shows nothing. */
void print_heat_maps(FILE *stream, const test_case *subject, size_t output,
                     const karat_tensor *got) {
    const karat_tensor *want = &subject->expects[output];
    const tolerance *limits = &subject->tolerances[output];
    const karat_shape *shape = &got->shape;
    const size_t count = tensor_count(got);
    const size_t last = shape_last(shape);
    const bool image = shape->rank == 4 && call_has(&subject->call, HAS_WINDOW);
    const bool planar = image && shape->sizes[1] > 1 && shape->sizes[2] > 1;
    if (planar) {
        const projection plane = {shape->sizes[1], shape->sizes[2], last,
                                  "Height down, width across"};
        print_map(stream, plane, got, want, limits);
    }
    if (last > 1 && last < count) {
        const char *caption =
            image ? "Pixels down, channels across" : "Leading axes down, last axis across";
        print_map(stream, (projection){count / last, last, 1, caption}, got, want, limits);
    } else if (count > 1 && !planar) {
        print_map(stream, (projection){1, count, 1, "Elements across"}, got, want, limits);
    }
}
