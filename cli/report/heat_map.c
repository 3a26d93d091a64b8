#include "conform/compare.h"
#include "report/figures.h"
#include <math.h>

enum { MOST_ROWS = 48, MOST_COLUMNS = 64, MAP_PIXELS = 420, MARGIN = 52 };

/* Element i lies in row i / (inner * columns) % rows, and in column i / inner % columns. */
typedef struct projection {
    size_t rows;
    size_t columns;
    size_t inner;
    const char *caption;
} projection;

typedef struct heat {
    size_t rows;
    size_t columns;
    double worst[MOST_ROWS][MOST_COLUMNS]; /* the largest error in each cell; 0 if all pass */
    double largest;                        /* of the finite ones */
} heat;

static void gather(heat *map, projection view, const test_case *subject, const karat_tensor *got) {
    *map = (heat){.rows = KARAT_MIN(view.rows, (size_t)MOST_ROWS),
                  .columns = KARAT_MIN(view.columns, (size_t)MOST_COLUMNS)};
    const size_t count = tensor_count(got);
    for (size_t i = 0; i < count; i++) {
        if (!element_passes(got, &subject->expect, &subject->tolerance, i)) {
            const size_t row = i / view.inner / view.columns % view.rows * map->rows / view.rows;
            const size_t column = i / view.inner % view.columns * map->columns / view.columns;
            const double error = element_distance(got, &subject->expect, i);
            map->worst[row][column] = fmax(map->worst[row][column], error);
            map->largest = isfinite(error) ? fmax(map->largest, error) : map->largest;
        }
    }
}

static void print_map(FILE *stream, projection view, const test_case *subject,
                      const karat_tensor *got) {
    heat map;
    gather(&map, view, subject, got);
    const size_t cell =
        KARAT_CLAMP(MAP_PIXELS / KARAT_MAX(map.rows, map.columns), (size_t)6, (size_t)22);
    const size_t width = cell * map.columns;
    const size_t height = KARAT_MAX(cell * map.rows, (size_t)14);
    fprintf(stream,
            "<figure><svg role='img' aria-label='heat map' width='%zu' height='%zu'><g "
            "transform='translate(%d 2)'>"
            "<svg width='%zu' height='%zu' viewBox='0 0 %zu %zu' preserveAspectRatio='none' "
            "shape-rendering='crispEdges'>"
            "<rect class='right' width='%zu' height='%zu'/>",
            width + MARGIN + 30, height + 22, MARGIN, width, height, map.columns, map.rows,
            map.columns, map.rows);
    for (size_t row = 0; row < map.rows; row++) {
        for (size_t column = 0; column < map.columns; column++) {
            const double error = map.worst[row][column];
            if (error > 0) {
                fprintf(stream, "<path class='%s' opacity='%.2f' d='M%zu %zuh1v1h-1z'/>",
                        isfinite(error) ? "wrong" : "special",
                        isfinite(error) ? 0.35 + 0.65 * error / map.largest : 1.0, column, row);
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
            view.caption, map.largest);
}

void print_heat_maps(FILE *stream, const test_case *subject, const karat_tensor *got) {
    const karat_shape *shape = &got->shape;
    const size_t count = tensor_count(got);
    const size_t last = shape->rank == 0 ? 1 : shape->sizes[shape->rank - 1];
    const op_family family = subject->call.op->family;
    if (shape->rank == 4 && (family == FAMILY_LINEAR || family == FAMILY_POOL)) {
        print_map(stream,
                  (projection){shape->sizes[1], shape->sizes[2], last, "Height down, width across"},
                  subject, got);
        print_map(stream, (projection){count / last, last, 1, "Pixels down, channels across"},
                  subject, got);
    } else {
        const char *caption =
            shape->rank > 1 ? "Leading axes down, last axis across" : "Elements across";
        print_map(stream, (projection){count / last, last, 1, caption}, subject, got);
    }
}
