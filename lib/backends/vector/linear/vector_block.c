/* Sizes the blocks for the caches, and shares them among threads. */
#include "backends/vector/linear/vector.h"
#include "core/parallel.h"
#include <karat/base.h>

enum {
    KIB = 1024,
    /* A band shares the first cache with small weights. Large ones are read once per block, so
       their bands grow, up to part of the second cache. */
    SMALL_BAND = 16 * KIB,
    LARGE_BAND = 192 * KIB,
    /* A window so sparse that its band is above both of these is not staged. */
    HUGE_BAND = 1024 * KIB,
    SPARSENESS = 16,
    CHUNK_STEP = 24, /* a multiple of every tile's height */
    CHUNK_TARGET = 2304,
    WORK_PER_THREAD = 1 << 19, /* products: some 10 microseconds */
};

/* The inputs that `outputs` neighbours span. */
static size_t span(const karat_axis_walk *walk, size_t outputs, size_t stride) {
    return karat_size_add(karat_size_mul(outputs - 1, stride),
                          (walk->taps - 1) * walk->dilation + 1);
}

/* The inverse of span, and at least 1. */
static size_t outputs_within(const karat_axis_walk *walk, size_t inputs, size_t stride) {
    const size_t reach = span(walk, 1, stride);
    return inputs > reach ? (inputs - reach) / stride + 1 : 1;
}

static size_t band_budget(const karat_vector_plan *plan) {
    const karat_lowering *lowering = &plan->lowering;
    if (lowering->depthwise) {
        /* Rows that two bands share are staged twice, which these few products would feel. */
        const size_t row_bytes =
            karat_size_mul(plan->geometry.columns.input, lowering->pixel_bytes);
        return KARAT_CLAMP(karat_size_mul(row_bytes, 12), (size_t)SMALL_BAND, (size_t)LARGE_BAND);
    }
    const size_t least = lowering->source == KARAT_WEIGHTS_PACKED ? SMALL_BAND : LARGE_BAND;
    return KARAT_CLAMP(karat_vector_weight_bytes(plan, lowering->padded_channels), least,
                       (size_t)LARGE_BAND);
}

/* The largest block, whatever the batch and the image's height. */
static void size_blocks(karat_vector_plan *plan) {
    const karat_geometry *geometry = &plan->geometry;
    const karat_lowering *lowering = &plan->lowering;
    karat_blocking *blocking = &plan->blocking;
    const bool dense = geometry->kind == KARAT_LINEAR_DENSE;
    const size_t hot_bytes =
        dense && lowering->reads_x
            ? KARAT_MIN(lowering->pixel_bytes, KARAT_DEPTH_BLOCK * sizeof(float))
            : lowering->pixel_bytes;
    const size_t room = band_budget(plan) / hot_bytes;
    const size_t unit = KARAT_TILE_PIXELS * lowering->fold;
    const size_t fitting = outputs_within(&geometry->columns, room / span(&geometry->rows, 1, 1),
                                          geometry->columns.stride);
    const size_t width = geometry->columns.output;
    /* A band leaves out the rows between those of a window one tap high. */
    blocking->row_stride =
        geometry->rows.taps == 1 && !lowering->reads_x ? 1 : geometry->rows.stride;
    blocking->lines = 1;
    blocking->columns = KARAT_CLAMP(fitting, unit, (size_t)KARAT_BLOCK_PIXELS);
    const bool is_line =
        geometry->rows.input == 1 && geometry->lines == 1 && geometry->columns.taps == 1;
    if (!is_line && width <= blocking->columns) {
        const size_t band_rows = room / span(&geometry->columns, width, geometry->columns.stride);
        blocking->columns = width;
        blocking->lines =
            KARAT_MIN(outputs_within(&geometry->rows, band_rows, blocking->row_stride),
                      KARAT_BLOCK_PIXELS / width);
    } else {
        blocking->columns -= blocking->columns % unit;
    }
    blocking->pitch =
        karat_size_mul(span(&geometry->columns, blocking->columns, geometry->columns.stride),
                       lowering->pixel_bytes);
    blocking->band_bytes = karat_size_mul(
        span(&geometry->rows, blocking->lines, blocking->row_stride), blocking->pitch);
}

/* A transposed block is a run of pixels with the same taps, and its band their rows of x. */
static void size_transposed_blocks(karat_vector_plan *plan) {
    const karat_geometry *geometry = &plan->geometry;
    karat_blocking *blocking = &plan->blocking;
    const size_t pixel_bytes = plan->lowering.pixel_bytes;
    const size_t rows = karat_divide_up(geometry->rows.taps, geometry->rows.stride);
    const size_t taps = karat_divide_up(geometry->columns.taps, geometry->columns.stride);
    const size_t fitting = band_budget(plan) / pixel_bytes / rows;
    blocking->lines = 1;
    blocking->columns = KARAT_CLAMP(fitting - fitting % KARAT_TILE_PIXELS,
                                    (size_t)KARAT_TILE_PIXELS, (size_t)KARAT_BLOCK_PIXELS);
    blocking->pitch = karat_size_mul(blocking->columns + taps - 1, pixel_bytes);
    blocking->band_bytes = karat_size_mul(rows, blocking->pitch);
    blocking->count = geometry->lines;
}

/* Evens the blocks out, and makes their number a multiple of `shares` where it can. */
static void count_blocks(karat_vector_plan *plan, size_t shares) {
    const karat_geometry *geometry = &plan->geometry;
    karat_blocking *blocking = &plan->blocking;
    const size_t height = geometry->rows.output;
    const size_t width = geometry->columns.output;
    const size_t images = geometry->lines / height;
    size_t down = karat_divide_up(height, blocking->lines);
    size_t across = karat_divide_up(width, blocking->columns);
    if (images * down * across % shares != 0 && height > 1) {
        down = karat_round_up(down, shares);
    } else if (images * across % shares != 0 && height == 1) {
        across = karat_round_up(across, shares);
    }
    const size_t unit = KARAT_TILE_PIXELS * plan->lowering.fold;
    blocking->lines = karat_divide_up(height, down);
    blocking->columns = KARAT_MIN(karat_round_up(karat_divide_up(width, across), unit), width);
    blocking->down = karat_divide_up(height, blocking->lines);
    blocking->across = karat_divide_up(width, blocking->columns);
    blocking->count = images * blocking->down * blocking->across;
}

static size_t worthwhile_threads(const karat_vector_plan *plan, size_t most) {
    /* Depthwise products, and those of few pixels, wait for memory. */
    enum { MEMORY_BOUND = 3 };

    const size_t work = karat_geometry_work(&plan->geometry);
    const bool waits = plan->lowering.depthwise || plan->geometry.pixels < MEMORY_BOUND;
    return karat_threads_for(most, work, WORK_PER_THREAD / (waits ? MEMORY_BOUND : 1));
}

static void size_chunks(karat_vector_plan *plan) {
    const karat_lowering *lowering = &plan->lowering;
    karat_blocking *blocking = &plan->blocking;
    const size_t panel = plan->kernels->panel;
    const size_t pixels = blocking->lines * blocking->columns / lowering->fold;
    if (lowering->writes_y) {
        blocking->chunk_pixels = pixels;
        blocking->chunk_channels = karat_round_up(lowering->channels, panel);
    } else {
        const size_t roomy = CHUNK_TARGET / lowering->padded_channels / CHUNK_STEP * CHUNK_STEP;
        const size_t most = KARAT_CHUNK_SUMS / KARAT_MOST_PANEL;
        blocking->chunk_pixels = pixels <= most ? pixels : KARAT_MAX(roomy, (size_t)2 * CHUNK_STEP);
        blocking->chunk_channels =
            KARAT_MAX(CHUNK_TARGET / blocking->chunk_pixels / panel, (size_t)1) * panel;
    }
    if (karat_makes_panels(lowering) && !lowering->depthwise) {
        blocking->chunk_channels = panel;
    }
}

bool karat_vector_block(karat_vector_plan *plan, size_t most_threads) {
    const karat_geometry *geometry = &plan->geometry;
    const karat_lowering *lowering = &plan->lowering;
    karat_blocking *blocking = &plan->blocking;
    const size_t threads = worthwhile_threads(plan, most_threads);
    /* Threads split the larger side, so that each reads its own part of it. */
    const size_t panels =
        lowering->parts * karat_divide_up(lowering->channels, plan->kernels->panel);
    const bool by_channels =
        !lowering->depthwise && panels >= threads &&
        (geometry->pixels < geometry->outputs ||
         (geometry->kind == KARAT_LINEAR_TRANSPOSED && geometry->lines < threads));
    blocking->slices = by_channels ? threads : 1;
    if (geometry->kind == KARAT_LINEAR_TRANSPOSED) {
        size_transposed_blocks(plan);
        /* Runs are too short to make a panel for each, so one panel goes over all the lines. */
        blocking->slices = karat_makes_panels(lowering) ? panels : blocking->slices;
    } else {
        size_blocks(plan);
        count_blocks(plan, by_channels ? 1 : threads);
    }
    size_chunks(plan);
    plan->threads = threads;
    if (lowering->reads_x) {
        const bool transposed = geometry->kind == KARAT_LINEAR_TRANSPOSED;
        blocking->pitch = (transposed ? geometry->columns.output : geometry->columns.input) *
                          lowering->pixel_bytes;
        blocking->band_bytes = lowering->depthwise ? lowering->pixel_bytes : 0; /* of zeros */
    }
    const size_t patch_bytes = geometry->rows.taps * geometry->columns.taps * lowering->pixel_bytes;
    return blocking->band_bytes <= HUGE_BAND ||
           blocking->band_bytes / SPARSENESS / KARAT_TILE_PIXELS <= patch_bytes;
}
