#include "ops/map.h"

enum {
    HOST_STRIP = 1024,
    BARE_STRIP = 128,
    LONG_ROW = 24,
    FEWEST_CYCLES = 8,
    LIGHT_GRAIN_BYTES = 256 * 1024,
    HEAVY_GRAIN = 16 * 1024,
};

/* Bit i: operand i has the axis that lies `depth` from the end. */
static unsigned operands_with_axis(const karat_map *map, size_t count, size_t depth) {
    unsigned having = 0;
    for (size_t i = 0; i < count; i++) {
        const karat_shape *const shape = &map->operands[i].tensor->shape;
        if (depth < shape->rank && shape->sizes[shape->rank - 1 - depth] != 1) {
            having |= 1U << i;
        }
    }
    return having;
}

static void merge_axes(const karat_map *map, karat_map_walk *walk) {
    const karat_shape *const result = &map->result.tensor->shape;
    size_t rank = 0;
    unsigned previous = 0;
    walk->sizes[0] = 1;
    for (size_t depth = 0; depth < result->rank; depth++) {
        const size_t size = result->sizes[result->rank - 1 - depth];
        const unsigned having = operands_with_axis(map, walk->operand_count, depth);
        if (size == 1) {
            continue;
        }
        if (rank > 0 && having == previous) {
            walk->sizes[rank - 1] *= size;
            continue;
        }
        for (size_t i = 0; i < walk->operand_count; i++) {
            walk->operands[i].moves |= (uint8_t)((having >> i & 1) << rank);
        }
        walk->sizes[rank++] = size;
        previous = having;
    }
}

static bool is_converted(const karat_map *map, const karat_operand *operand) {
    return operand->dtype != operand->tensor->dtype ||
           (map->reads_zero_points && operand == &map->operands[2]);
}

/* Sets the mode of an operand that is broadcast. Returns whether it needs a buffer. */
static bool choose_mode(const karat_map_walk *walk, bool converted, karat_port *port) {
    size_t period = 1; /* after so many results, its elements come round again */
    for (size_t axis = 0; port->moves >> axis != 0; axis++) {
        period *= walk->sizes[axis];
    }
    if (period == 1 && walk->takes_repeats && !converted) {
        port->mode = KARAT_PORT_SINGLE;
        return false;
    }
    if (period == 1 || (period <= walk->strip / 2 && walk->count >= FEWEST_CYCLES * period)) {
        port->mode = KARAT_PORT_CYCLIC;
        port->period = (uint16_t)period;
        return true;
    }
    port->mode = walk->sizes[0] >= LONG_ROW ? KARAT_PORT_ROWS : KARAT_PORT_GATHERED;
    return port->mode == KARAT_PORT_GATHERED || converted ||
           ((port->moves & 1) == 0 && !walk->takes_repeats);
}

static void reserve_buffer(const karat_map *map, const karat_map_walk *walk, karat_port *port,
                           size_t *scratch) {
    const size_t elements = KARAT_MIN(walk->count, walk->strip + port->period);
    port->buffer = (uint16_t)karat_reserve_scratch(map->setup, scratch, elements, port->bits / 8);
}

/* Fills in all but the codecs. The walk has its count and its longest strip, and is 0 otherwise. */
static void lay_out(const karat_map *map, karat_map_walk *walk) {
    const size_t results = karat_element_count(map->result.tensor);
    walk->operand_count = 1;
    while (walk->operand_count < KARAT_MAX_OPERANDS &&
           map->operands[walk->operand_count].tensor != NULL) {
        walk->operand_count++;
    }
    walk->isa = karat_setup_isa(map->setup);
    walk->takes_repeats = map->takes_repeats;
    merge_axes(map, walk);
    size_t scratch = 0;
    for (size_t i = 0; i < walk->operand_count; i++) {
        const karat_operand *const operand = &map->operands[i];
        const bool converted = is_converted(map, operand);
        const bool dense = results == 0 || karat_element_count(operand->tensor) == results;
        karat_port *const port = &walk->operands[i];
        port->input = (uint8_t)(i == 2 && map->reads_zero_points ? 1 : i);
        port->bits = (uint8_t)karat_dtype_bits(operand->dtype);
        if (dense ? converted && !map->only_converts : choose_mode(walk, converted, port)) {
            reserve_buffer(map, walk, port, &scratch);
        }
        walk->by_rows |= port->mode == KARAT_PORT_ROWS;
    }
    walk->result.bits = (uint8_t)karat_dtype_bits(map->result.dtype);
    if (is_converted(map, &map->result) &&
        (!map->only_converts || is_converted(map, &map->operands[0]))) {
        reserve_buffer(map, walk, &walk->result, &scratch);
    }
    const size_t widest = KARAT_MAX(walk->result.bits, walk->operands[0].bits) / 8;
    const size_t grain = map->heavy ? HEAVY_GRAIN : LIGHT_GRAIN_BYTES / widest;
    walk->threads = (uint16_t)karat_setup_threads_for(map->setup, walk->count, grain);
    walk->thread_scratch = (uint16_t)karat_round_up(scratch, karat_setup_alignment(map->setup));
    walk->strip = scratch > 0 ? walk->strip : walk->count;
}

/* Returns how many there are. Without room for them, it only counts. */
static size_t add_codecs(const karat_map *map, karat_map_walk *walk, karat_codec *room) {
    size_t count = 0;
    for (size_t i = 0; i <= walk->operand_count; i++) {
        const bool is_result = i == walk->operand_count;
        const karat_operand *const operand = is_result ? &map->result : &map->operands[i];
        if (is_converted(map, operand) && room != NULL) {
            room[count] = karat_codec_for(operand->tensor, walk->isa);
            (is_result ? &walk->result : &walk->operands[i])->codec = &room[count];
        }
        count += is_converted(map, operand);
    }
    return count;
}

/* Makes a strip whole periods of a bias, and whole bytes of a mask of bits, if it can. */
static void keep_in_step(karat_map_walk *walk) {
    size_t period = 0;
    for (const karat_port *port = walk->operands; port < walk->operands + walk->operand_count;
         port++) {
        if (port->mode == KARAT_PORT_CYCLIC && (period == 0 || period == port->period)) {
            period = port->period;
        } else if (port->mode != KARAT_PORT_DENSE || port->codec != NULL) {
            return;
        }
    }
    period *= period % 8 == 0 ? 1 : 8;
    if (period > 0 && period <= HOST_STRIP) {
        walk->in_step = true;
        walk->strip = HOST_STRIP / period * period;
    }
}

KARAT_NOINLINE static karat_status plan_strips(const karat_map *map, karat_request *request,
                                               const void *draft) {
    const bool for_host = karat_plans_for_host(map->setup);
    karat_map_walk planned = {.count = karat_element_count(map->result.tensor),
                              .strip = for_host ? HOST_STRIP : BARE_STRIP};
    lay_out(map, &planned);
    for (size_t i = 0; i < (size_t)planned.operand_count - map->reads_zero_points; i++) {
        request->inputs[i] = map->operands[i].tensor;
    }
    request->kernel = map->kernel;
    request->output = map->result.tensor;
    request->elementwise = true;
    request->scratch_bytes = (size_t)planned.threads * planned.thread_scratch;
    const size_t draft_bytes = request->bytes;
    const size_t walk_at = karat_reserve_array(request, 1, sizeof planned);
    const size_t codecs_at =
        karat_reserve_array(request, add_codecs(map, &planned, NULL), sizeof(karat_codec));

    karat_status status = KARAT_OK;
    void *const constants = karat_plan_make(map->setup, request, &status);
    if (constants != NULL) {
        karat_map_walk *const walk = karat_at(constants, walk_at);
        *walk = planned;
        add_codecs(map, walk, karat_at(constants, codecs_at));
        if (for_host && walk->result.codec == NULL) {
            keep_in_step(walk);
        }
        karat_copy_bytes(constants, draft, draft_bytes);
        *(const karat_map_walk **)constants = walk;
    }
    return status;
}

KARAT_NOINLINE uint8_t *karat_plan_lookup(const karat_tensor *x, const karat_tensor *y,
                                          karat_setup *setup, karat_status *status) {
    const karat_request request = {
        .kernel = KARAT_KERNEL(karat_lookup_portable),
        KARAT_CONSTANTS(karat_lookup_constants),
        .inputs = {x},
        .output = y,
        .elementwise = true,
    };
    karat_lookup_constants *const lookup = karat_plan_make(setup, &request, status);
    if (lookup == NULL) {
        return NULL;
    }
    lookup->count = karat_element_count(y);
    return lookup->table;
}

/* Runs the map's own kernel on every value, in strips that spare the stack. */
KARAT_NOINLINE static void tabulate(const karat_map *map, void *draft, uint8_t *table) {
    enum { STRIP = 4 };
    karat_map_walk walk = {.count = KARAT_BYTE_VALUES, .strip = STRIP};
    karat_codec codecs[2];
    float scratch[2 * STRIP];
    lay_out(map, &walk);
    add_codecs(map, &walk, codecs);
    for (size_t value = 0; value < KARAT_BYTE_VALUES; value++) {
        table[value] = (uint8_t)value;
    }
    *(const karat_map_walk **)draft = &walk;
    map->kernel.run(draft, (const void *[]){table}, (void *[]){table}, scratch);
    *(const karat_map_walk **)draft = NULL;
}

static bool has_byte_values(const karat_tensor *tensor) {
    return (tensor->dtype == KARAT_INT8 || tensor->dtype == KARAT_UINT8) &&
           !karat_is_per_channel(tensor);
}

/* A table in flash is smaller than any kernel; one in RAM must repay its 256 evaluations. */
bool karat_is_tabulated(const karat_map *map) {
    const karat_tensor *const y = map->result.tensor;
    return !karat_plans_for_host(map->setup) && map->operands[1].tensor == NULL &&
           has_byte_values(map->operands[0].tensor) && has_byte_values(y) &&
           (karat_ahead_of_time(map->setup) || karat_element_count(y) >= KARAT_BYTE_VALUES);
}

KARAT_NOINLINE static karat_status plan_table(const karat_map *map, void *draft) {
    karat_status status = KARAT_OK;
    uint8_t *const table =
        karat_plan_lookup(map->operands[0].tensor, map->result.tensor, map->setup, &status);
    if (table != NULL) {
        tabulate(map, draft, table);
    }
    return status;
}

karat_status karat_map_plan(const karat_map *map, karat_request *request, void *draft) {
    return karat_is_tabulated(map) ? plan_table(map, draft) : plan_strips(map, request, draft);
}
