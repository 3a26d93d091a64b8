#include "backends/portable/map/map.h"
#include "backends/portable/map/map_plan.h"
#include "core/check.h"
#include "core/parallel.h"
#include <karat/base.h>

enum {
    BUFFERED_STRIP = KARAT_HOSTED ? 1024 : 128,
    LONG_ROW = 24,
    FEWEST_CYCLES = 8,
    LIGHT_GRAIN_BYTES = 256 * 1024,
    HEAVY_GRAIN = 16 * 1024,
};

static uint8_t mode_of(const karat_map *map, const karat_map_plan *plan, size_t i) {
    const karat_operand *const operand = &map->operands[i];
    const size_t period = karat_broadcast_period(&plan->broadcast, i);
    if (karat_element_count(operand->tensor) == plan->count || plan->count == 0) {
        return KARAT_PORT_DENSE;
    }
    if (period == 1) {
        return map->takes_repeats && operand->read == NULL ? KARAT_PORT_SINGLE : KARAT_PORT_CYCLIC;
    }
    if (period <= BUFFERED_STRIP / 2 && plan->count >= FEWEST_CYCLES * period) {
        return KARAT_PORT_CYCLIC;
    }
    return plan->broadcast.sizes[0] >= LONG_ROW ? KARAT_PORT_ROWS : KARAT_PORT_GATHERED;
}

static bool needs_buffer(const karat_map *map, const karat_map_plan *plan, size_t i) {
    const karat_port *const port = &plan->operands[i];
    switch (port->mode) {
    case KARAT_PORT_DENSE:
        return port->read != NULL && map->kernel != NULL;
    case KARAT_PORT_SINGLE:
        return false;
    case KARAT_PORT_ROWS:
        return port->read != NULL || ((plan->broadcast.moves[i] & 1) == 0 && !map->takes_repeats);
    default:
        return true;
    }
}

static uint16_t reserve_buffer(size_t *scratch, const karat_map_plan *plan,
                               const karat_port *port) {
    const size_t elements = KARAT_MIN(plan->count, (size_t)BUFFERED_STRIP + port->period);
    return (uint16_t)karat_reserve(scratch, elements, port->bits / 8);
}

/* Makes a strip whole periods of a bias, and whole bytes of a mask of bits, if it can. */
static void keep_in_step(karat_map_plan *plan) {
    size_t period = 0;
    for (const karat_port *port = plan->operands; port < plan->operands + plan->operand_count;
         port++) {
        if (port->mode == KARAT_PORT_CYCLIC && (period == 0 || period == port->period)) {
            period = port->period;
        } else if (port->mode != KARAT_PORT_DENSE || port->read != NULL) {
            return;
        }
    }
    period *= period % 8 == 0 ? 1 : 8;
    if (period > 0 && period <= BUFFERED_STRIP) {
        plan->in_step = true;
        plan->strip = BUFFERED_STRIP / period * period;
    }
}

/* Returns the plan's size. */
static size_t lay_out(const karat_map *map, size_t params_bytes, karat_map_plan *plan) {
    size_t bytes = sizeof *plan;
    size_t scratch = 0;
    plan->params = (uint16_t)karat_reserve(&bytes, params_bytes, 1);
    for (size_t i = 0; i < map->operand_count; i++) {
        karat_port *const port = &plan->operands[i];
        port->read = map->operands[i].read;
        port->bits = map->operands[i].bits;
        port->mode = mode_of(map, plan, i);
        plan->by_rows |= port->mode == KARAT_PORT_ROWS;
        if (port->mode == KARAT_PORT_CYCLIC) {
            port->period = (uint16_t)karat_broadcast_period(&plan->broadcast, i);
        }
        if (port->read != NULL) {
            port->codec = (uint16_t)karat_reserve(&bytes, 1, sizeof(karat_codec));
        }
        if (needs_buffer(map, plan, i)) {
            port->buffer = reserve_buffer(&scratch, plan, port);
        }
    }
    plan->result.bits = map->result_bits;
    if (map->write != NULL) {
        plan->result.codec = (uint16_t)karat_reserve(&bytes, 1, sizeof(karat_codec));
        if (map->kernel != NULL || map->operands[0].read != NULL) {
            plan->result.buffer = reserve_buffer(&scratch, plan, &plan->result);
        }
    }
    plan->thread_scratch = (uint16_t)karat_round_up(scratch, KARAT_ALIGNMENT);
    plan->strip = scratch > 0 ? BUFFERED_STRIP : plan->count;
    if (KARAT_HOSTED && map->write == NULL) {
        keep_in_step(plan);
    }
    return bytes;
}

static size_t threads_for(const karat_map *map, size_t count, const karat_setup *setup) {
    const size_t widest = KARAT_MAX(map->result_bits, map->operands[0].bits) / 8;
    const size_t grain = map->heavy ? HEAVY_GRAIN : LIGHT_GRAIN_BYTES / widest;
    return KARAT_HOSTED ? karat_threads_for(karat_setup_threads(setup), count, grain) : 1;
}

static void fill_codecs(const karat_map *map, karat_map_plan *plan, karat_isa isa) {
    for (size_t i = 0; i <= map->operand_count; i++) {
        const bool is_result = i == map->operand_count;
        const size_t offset = is_result ? plan->result.codec : plan->operands[i].codec;
        if (offset != 0) {
            *(karat_codec *)karat_at(plan, offset) =
                karat_codec_for(is_result ? map->y : map->operands[i].tensor, isa);
        }
    }
}

karat_status karat_map_prepare(const karat_map *map, const void *params, size_t params_bytes,
                               karat_setup *setup) {
    karat_plan_request request = {
        .run = karat_map_run,
        .kernel = map->name,
        .input_count = map->operand_count - map->reads_last_twice,
        .output = map->y,
        .elementwise = true,
    };
    const karat_shape *shapes[KARAT_MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < map->operand_count; i++) {
        request.inputs[i] = map->operands[i].tensor;
        shapes[i] = &map->operands[i].tensor->shape;
    }
    karat_map_plan draft = {
        .kernel = map->kernel,
        .write = map->write,
        .count = karat_element_count(map->y),
        .broadcast = karat_broadcast_for(&map->y->shape, shapes, map->operand_count),
        .operand_count = (uint8_t)map->operand_count,
        .takes_repeats = map->takes_repeats,
    };
    request.plan_bytes = lay_out(map, params_bytes, &draft);
    request.threads = threads_for(map, draft.count, setup);
    request.scratch_bytes = request.threads * draft.thread_scratch;

    karat_status status = KARAT_OK;
    karat_map_plan *const plan = karat_plan_open(setup, &request, &status);
    if (plan != NULL) {
        draft.base = plan->base;
        *plan = draft;
        karat_copy_bytes(karat_at(plan, plan->params), params, params_bytes);
        fill_codecs(map, plan, karat_isa_select(setup->max_isa));
    }
    return status;
}
