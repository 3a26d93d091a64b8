#include "backends/portable/element.h"
#include "backends/portable/fill.h"
#include "backends/portable/map/map_plan.h"
#include "core/parallel.h"
#include <karat/base.h>

typedef struct map_call {
    const karat_map_plan *plan;
    const void *inputs[KARAT_MAX_OPERANDS];
    void *output;
    uint8_t *scratch;
} map_call;

static const void *in_plan(const karat_map_plan *plan, size_t offset) {
    return (const uint8_t *)plan + offset;
}

static size_t bytes_of(const karat_port *port, size_t elements) {
    return port->bits == 1 ? elements / 8 : elements * (port->bits / 8);
}

/* n elements of operand i from `source` on: where they lie if they can be, else in its buffer. */
static const void *view(const map_call *call, size_t i, size_t source, size_t n, uint8_t *scratch) {
    const karat_port *const port = &call->plan->operands[i];
    if (port->read == NULL) {
        return (const uint8_t *)call->inputs[i] + bytes_of(port, source);
    }
    port->read(in_plan(call->plan, port->codec), call->inputs[i], source, scratch + port->buffer,
               n);
    return scratch + port->buffer;
}

/* Within one row. */
KARAT_INLINE void gather_run(const map_call *call, size_t i, size_t first, size_t n, uint8_t *to) {
    const karat_map_plan *const plan = call->plan;
    const karat_port *const port = &plan->operands[i];
    const size_t bytes = port->bits / 8;
    const bool moves = (plan->broadcast.moves[i] & 1) != 0;
    const size_t source = karat_broadcast_source(&plan->broadcast, i, first);
    const void *from = to;
    if (port->read != NULL) {
        port->read(in_plan(plan, port->codec), call->inputs[i], source, to, moves ? n : 1);
    } else {
        from = (const uint8_t *)call->inputs[i] + source * bytes;
    }
    if (!moves) {
        karat_fill_raw(to, bytes, karat_load_raw(bytes, from, 0), n);
    } else if (port->read == NULL) {
        karat_copy_bytes(to, from, n * bytes);
    }
}

/*
 * Whole rows of 4-byte elements, up to the end of the second axis, with no call or division for
 * each. Returns how many elements that was.
 */
static size_t gather_words(const map_call *call, size_t i, size_t first, size_t n,
                           karat_raw32 *to) {
    const karat_broadcast *const broadcast = &call->plan->broadcast;
    const size_t row = broadcast->sizes[0];
    const size_t rows = KARAT_MIN(n / row, broadcast->sizes[1] - first / row % broadcast->sizes[1]);
    const size_t step = broadcast->moves[i] & 1;
    const size_t row_step = (broadcast->moves[i] & 2) == 0 ? 0 : step != 0 ? row : 1;
    const karat_raw32 *const from =
        (const karat_raw32 *)call->inputs[i] + karat_broadcast_source(broadcast, i, first);
    for (size_t column = 0; column < row; column++) {
        for (size_t r = 0; r < rows; r++) {
            to[r * row + column] = from[r * row_step + column * step];
        }
    }
    return rows * row;
}

/* Writes out what operand i gives to n of the result's elements, a row at a time. */
static void gather(const map_call *call, size_t i, size_t first, size_t n, uint8_t *to) {
    const karat_map_plan *const plan = call->plan;
    const karat_port *const port = &plan->operands[i];
    const size_t bytes = port->bits / 8;
    const size_t row = plan->broadcast.sizes[0];
    const bool words =
        KARAT_HOSTED && port->mode == KARAT_PORT_GATHERED && port->read == NULL && bytes == 4;
    for (size_t left_in_row = row - first % row; n > 0; left_in_row = row) {
        size_t run = KARAT_MIN(n, left_in_row);
        if (words && run == row) {
            run = gather_words(call, i, first, n, (karat_raw32 *)to);
        } else {
            gather_run(call, i, first, run, to);
        }
        to += run * bytes;
        first += run;
        n -= run;
    }
}

static void lay_out_cycles(const map_call *call, uint8_t *scratch) {
    const karat_map_plan *const plan = call->plan;
    for (size_t i = 0; i < plan->operand_count; i++) {
        const karat_port *const port = &plan->operands[i];
        if (port->mode == KARAT_PORT_CYCLIC) {
            const size_t elements = KARAT_MIN(plan->count, plan->strip + port->period);
            gather(call, i, 0, port->period, scratch + port->buffer);
            karat_repeat_bytes(scratch + port->buffer, bytes_of(port, port->period),
                               bytes_of(port, elements));
        }
    }
}

static const void *find_operand(const map_call *call, size_t i, size_t first, karat_strip *strip,
                                uint8_t *scratch) {
    const karat_map_plan *const plan = call->plan;
    const karat_port *const port = &plan->operands[i];
    if (port->mode == KARAT_PORT_DENSE) {
        return view(call, i, first, strip->n, scratch);
    }
    if (port->mode == KARAT_PORT_CYCLIC) {
        return scratch + port->buffer + bytes_of(port, first % port->period);
    }
    const bool moves = (plan->broadcast.moves[i] & 1) != 0;
    if (port->mode == KARAT_PORT_GATHERED || !(moves || plan->takes_repeats)) {
        gather(call, i, first, strip->n, scratch + port->buffer);
        return scratch + port->buffer;
    }
    strip->repeated |= (unsigned)!moves << i;
    return view(call, i, karat_broadcast_source(&plan->broadcast, i, first), moves ? strip->n : 1,
                scratch);
}

static void do_strip(const map_call *call, size_t first, size_t n, uint8_t *scratch) {
    const karat_map_plan *const plan = call->plan;
    const karat_port *const only = &plan->operands[0];
    if (plan->kernel == NULL && only->read == NULL) {
        plan->write(in_plan(plan, plan->result.codec), view(call, 0, first, n, scratch),
                    call->output, first, n);
        return;
    }
    karat_strip strip;
    strip.n = n;
    strip.repeated = 0;
    strip.out = plan->write != NULL ? scratch + plan->result.buffer
                                    : (uint8_t *)call->output + bytes_of(&plan->result, first);
    if (plan->kernel == NULL) {
        only->read(in_plan(plan, only->codec), call->inputs[0], first, strip.out, n);
    } else {
        for (size_t i = 0; i < plan->operand_count; i++) {
            strip.in[i] = find_operand(call, i, first, &strip, scratch);
        }
        plan->kernel(in_plan(plan, plan->params), &strip);
    }
    if (plan->write != NULL) {
        plan->write(in_plan(plan, plan->result.codec), strip.out, call->output, first, n);
    }
}

/* The whole strips of a plan that is in step, without finding each one's operands. Returns their
 * end. */
static size_t do_strips_in_step(const map_call *call, size_t first, size_t last, uint8_t *scratch) {
    const karat_map_plan *const plan = call->plan;
    karat_strip strip = {.out = (uint8_t *)call->output + bytes_of(&plan->result, first),
                         .n = plan->strip};
    size_t steps[KARAT_MAX_OPERANDS] = {0};
    for (size_t i = 0; i < KARAT_MAX_OPERANDS; i++) {
        const size_t from = KARAT_MIN(i, plan->operand_count - 1U);
        strip.in[i] = find_operand(call, from, first, &strip, scratch);
        if (plan->operands[from].mode == KARAT_PORT_DENSE) {
            steps[i] = bytes_of(&plan->operands[from], strip.n);
        }
    }
    const size_t out_step = bytes_of(&plan->result, strip.n);
    for (; first + strip.n <= last; first += strip.n) {
        plan->kernel(in_plan(plan, plan->params), &strip);
        for (size_t i = 0; i < KARAT_MAX_OPERANDS; i++) {
            strip.in[i] = (const uint8_t *)strip.in[i] + steps[i];
        }
        strip.out = (uint8_t *)strip.out + out_step;
    }
    return first;
}

static void do_shares(const void *context, size_t begin, size_t end, size_t thread) {
    const map_call *const call = context;
    const karat_map_plan *const plan = call->plan;
    const size_t row = plan->broadcast.sizes[0];
    const size_t last = KARAT_MIN(end * KARAT_MAP_SHARE, plan->count);
    uint8_t *scratch = call->scratch;
    if (plan->thread_scratch > 0) {
        scratch += thread * plan->thread_scratch;
        lay_out_cycles(call, scratch);
    }
    size_t first = begin * KARAT_MAP_SHARE;
    if (KARAT_HOSTED && plan->in_step) {
        first = do_strips_in_step(call, first, last, scratch);
    }
    while (first < last) {
        size_t n = KARAT_MIN(plan->strip, last - first);
        if (plan->by_rows) {
            n = KARAT_MIN(n, row - first % row);
        }
        do_strip(call, first, n, scratch);
        first += n;
    }
}

karat_status karat_map_run(const karat_plan *base, const void *const *inputs, void *output,
                           void *scratch) {
    const karat_map_plan *const plan = (const karat_map_plan *)base;
    map_call call;
    call.plan = plan;
    call.output = output;
    call.scratch = scratch;
    for (size_t i = 0; i < KARAT_MAX_OPERANDS; i++) {
        call.inputs[i] = inputs[KARAT_MIN(i, base->input_count - 1)];
    }
    karat_parallel_for(base->threads, karat_divide_up(plan->count, KARAT_MAP_SHARE), do_shares,
                       &call);
    return KARAT_OK;
}
