#include "backends/portable/map/lookup.h"
#include "backends/portable/map/map.h"
#include "core/check.h"
#include <karat/base.h>

enum {
    HOST_STRIP = 1024,
    BARE_STRIP = 128,
    LONG_ROW = 24,
    FEWEST_CYCLES = 8,
    LIGHT_GRAIN_BYTES = 256 * 1024,
    HEAVY_GRAIN = 16 * 1024,
};

static uint8_t mode_of(const karat_map *map, const karat_map_walk *walk, size_t i) {
    const karat_operand *const operand = &map->operands[i];
    const size_t period = karat_broadcast_period(&walk->broadcast, i);
    if (karat_element_count(operand->tensor) == walk->count || walk->count == 0) {
        return KARAT_PORT_DENSE;
    }
    if (period == 1) {
        return map->takes_repeats && !operand->converted ? KARAT_PORT_SINGLE : KARAT_PORT_CYCLIC;
    }
    if (period <= walk->strip / 2 && walk->count >= FEWEST_CYCLES * period) {
        return KARAT_PORT_CYCLIC;
    }
    return walk->broadcast.sizes[0] >= LONG_ROW ? KARAT_PORT_ROWS : KARAT_PORT_GATHERED;
}

static bool needs_buffer(const karat_map *map, const karat_map_walk *walk, size_t i) {
    const karat_port *const port = &walk->operands[i];
    switch (port->mode) {
    case KARAT_PORT_DENSE:
        return map->operands[i].converted && !map->only_converts;
    case KARAT_PORT_SINGLE:
        return false;
    case KARAT_PORT_ROWS:
        return map->operands[i].converted ||
               ((walk->broadcast.moves[i] & 1) == 0 && !map->takes_repeats);
    default:
        return true;
    }
}

static uint16_t reserve_buffer(size_t *scratch, const karat_map_walk *walk, const karat_port *port,
                               const karat_setup *setup) {
    const size_t elements = KARAT_MIN(walk->count, walk->strip + port->period);
    return (uint16_t)karat_reserve_scratch(setup, scratch, elements, port->bits / 8);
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

static void lay_out(const karat_map *map, karat_map_walk *walk, const karat_setup *setup) {
    size_t scratch = 0;
    for (size_t i = 0; i < map->operand_count; i++) {
        karat_port *const port = &walk->operands[i];
        port->bits = map->operands[i].bits;
        port->mode = mode_of(map, walk, i);
        walk->by_rows |= port->mode == KARAT_PORT_ROWS;
        if (port->mode == KARAT_PORT_CYCLIC) {
            port->period = (uint16_t)karat_broadcast_period(&walk->broadcast, i);
        }
        if (needs_buffer(map, walk, i)) {
            port->buffer = reserve_buffer(&scratch, walk, port, setup);
        }
    }
    walk->result.bits = map->result.bits;
    if (map->result.converted && (!map->only_converts || map->operands[0].converted)) {
        walk->result.buffer = reserve_buffer(&scratch, walk, &walk->result, setup);
    }
    walk->thread_scratch = (uint16_t)karat_round_up(scratch, karat_setup_alignment(setup));
    walk->strip = scratch > 0 ? walk->strip : walk->count;
}

static karat_map_walk walk_for(const karat_map *map, const karat_setup *setup) {
    const karat_shape *shapes[KARAT_MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < map->operand_count; i++) {
        shapes[i] = &map->operands[i].tensor->shape;
    }
    const size_t count = karat_element_count(map->result.tensor);
    const size_t widest = KARAT_MAX(map->result.bits, map->operands[0].bits) / 8;
    const size_t grain = map->heavy ? HEAVY_GRAIN : LIGHT_GRAIN_BYTES / widest;
    karat_map_walk walk = {
        .count = count,
        .strip = karat_plans_for_host(setup) ? HOST_STRIP : BARE_STRIP,
        .broadcast = karat_broadcast_for(&map->result.tensor->shape, shapes, map->operand_count),
        .isa = karat_setup_isa(setup),
        .threads = (uint16_t)karat_setup_threads_for(setup, count, grain),
        .operand_count = (uint8_t)map->operand_count,
        .input_count = (uint8_t)(map->operand_count - map->reads_last_twice),
        .takes_repeats = map->takes_repeats,
    };
    lay_out(map, &walk, setup);
    return walk;
}

/* `codecs` has room for each converted operand, and the result. */
static void add_codecs(const karat_map *map, karat_map_walk *walk, karat_codec *codecs) {
    for (size_t i = 0; i <= map->operand_count; i++) {
        const bool is_result = i == map->operand_count;
        const karat_operand *const operand = is_result ? &map->result : &map->operands[i];
        if (operand->converted) {
            *codecs = karat_codec_for(operand->tensor, walk->isa);
            (is_result ? &walk->result : &walk->operands[i])->codec = codecs++;
        }
    }
}

static bool has_byte_values(const karat_tensor *tensor) {
    return (tensor->dtype == KARAT_INT8 || tensor->dtype == KARAT_UINT8) &&
           !karat_is_per_channel(tensor);
}

/* A table in flash is smaller than any kernel; one in RAM must repay its 256 evaluations. */
static bool is_tabulated(const karat_map *map, const karat_setup *setup) {
    return !karat_plans_for_host(setup) && map->operand_count == 1 && map->kernel.run != NULL &&
           has_byte_values(map->operands[0].tensor) && has_byte_values(map->result.tensor) &&
           (karat_ahead_of_time(setup) ||
            karat_element_count(map->result.tensor) >= KARAT_BYTE_VALUES);
}

/* Runs the map's own kernel on every value, a few at a time to spare the stack. */
KARAT_NOINLINE static void tabulate(const karat_map *map, void *draft, const karat_setup *setup,
                                    uint8_t *table) {
    enum { AT_ONCE = 8 };
    karat_tensor ends[] = {*map->operands[0].tensor, *map->result.tensor};
    ends[0].shape = ends[1].shape = (karat_shape){1, {AT_ONCE}};
    karat_map piece = *map;
    piece.operands[0].tensor = &ends[0];
    piece.result.tensor = &ends[1];
    karat_map_walk walk = walk_for(&piece, setup);
    karat_codec codecs[2];
    add_codecs(&piece, &walk, codecs);
    *(const karat_map_walk **)draft = &walk;
    for (size_t value = 0; value < KARAT_BYTE_VALUES; value++) {
        table[value] = (uint8_t)value;
    }
    uint64_t scratch[2 * AT_ONCE];
    for (uint8_t *at = table; at < table + KARAT_BYTE_VALUES; at += AT_ONCE) {
        map->kernel.run(draft, (const void *[]){at}, (void *[]){at}, scratch);
    }
    *(const karat_map_walk **)draft = NULL;
}

static karat_status plan_lookup(const karat_map *map, karat_request *request, void *draft,
                                karat_setup *setup) {
    *request = (karat_request){
        .kernel = KARAT_KERNEL(karat_lookup_portable),
        KARAT_CONSTANTS(karat_lookup_constants),
        .inputs = {map->operands[0].tensor},
        .outputs = {map->result.tensor},
        .elementwise = true,
    };
    karat_status status = KARAT_OK;
    karat_lookup_constants *const lookup = karat_plan_make(setup, request, &status);
    if (lookup != NULL) {
        lookup->count = karat_element_count(map->result.tensor);
        tabulate(map, draft, setup, lookup->table);
    }
    return status;
}

KARAT_NOINLINE static karat_status plan_strips(const karat_map *map, karat_request *request,
                                               const void *draft, karat_setup *setup) {
    const karat_map_walk planned = walk_for(map, setup);
    const size_t draft_bytes = request->bytes;
    size_t codec_count = map->result.converted;
    for (size_t i = 0; i < map->operand_count; i++) {
        request->inputs[i] = i < planned.input_count ? map->operands[i].tensor : NULL;
        codec_count += map->operands[i].converted;
    }
    request->kernel = map->kernel;
    request->outputs[0] = map->result.tensor;
    request->elementwise = true;
    request->scratch_bytes = (size_t)planned.threads * planned.thread_scratch;
    const size_t walk_at = karat_reserve_array(request, 1, sizeof planned);
    const size_t codecs_at = karat_reserve_array(request, codec_count, sizeof(karat_codec));

    karat_status status = KARAT_OK;
    void *const constants = karat_plan_make(setup, request, &status);
    if (constants != NULL) {
        karat_map_walk *const walk = karat_at(constants, walk_at);
        *walk = planned;
        add_codecs(map, walk, karat_at(constants, codecs_at));
        if (karat_plans_for_host(setup) && !map->result.converted) {
            keep_in_step(walk);
        }
        karat_copy_bytes(constants, draft, draft_bytes);
        *(const karat_map_walk **)constants = walk;
    }
    return status;
}

karat_status karat_map_plan(const karat_map *map, karat_request *request, void *draft,
                            karat_setup *setup) {
    return is_tabulated(map, setup) ? plan_lookup(map, request, draft, setup)
                                    : plan_strips(map, request, draft, setup);
}
