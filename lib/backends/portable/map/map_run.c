#include "backends/portable/map/map_run.h"
#include "backends/portable/fill.h"
#include "core/element.h"
#include "core/parallel.h"
#include "core/size.h"
#include <karat/base.h>

typedef struct map_call {
    const karat_map_walk *walk;
    const karat_map_code *code;
    const void *constants;
    const void *const *inputs;
    void *output;
    uint8_t *scratch;
} map_call;

static size_t bytes_of(const karat_port *port, size_t elements) {
    return port->bits == 1 ? elements / 8 : elements * (port->bits / 8);
}

/* Which of an operand's elements goes with this one of the result. */
KARAT_INLINE size_t source_of(const karat_map_walk *walk, unsigned moves, size_t element) {
    size_t source = 0;
    size_t stride = 1;
    for (const size_t *size = walk->sizes; moves != 0; moves >>= 1, size++) {
        if ((moves & 1) != 0) {
            source += element % *size * stride;
            stride *= *size;
        }
        element /= *size;
    }
    return source;
}

/* n elements of operand i from `source` on: where they lie if they can be, else in its buffer. */
static const void *view(const map_call *call, size_t i, size_t source, size_t n, uint8_t *scratch) {
    const karat_port *const port = &call->walk->operands[i];
    if (port->codec == NULL) {
        return (const uint8_t *)call->inputs[i] + bytes_of(port, source);
    }
    call->code->read[i](port->codec, call->inputs[port->input], source, scratch + port->buffer, n);
    return scratch + port->buffer;
}

/*
 * Whole rows of 4-byte elements, up to the end of the second axis, with no call or division for
 * each. Returns how many elements that was.
 */
static size_t gather_words(const karat_map_walk *walk, unsigned moves, size_t first, size_t n,
                           const karat_raw32 *from, karat_raw32 *to) {
    const size_t row = walk->sizes[0];
    const size_t rows = KARAT_MIN(n / row, walk->sizes[1] - first / row % walk->sizes[1]);
    const size_t step = moves & 1;
    const size_t row_step = (moves & 2) == 0 ? 0 : step != 0 ? row : 1;
    for (size_t column = 0; column < row; column++) {
        for (size_t r = 0; r < rows; r++) {
            to[r * row + column] = from[r * row_step + column * step];
        }
    }
    return rows * row;
}

/* Writes out what operand i gives to n of the result's elements, a row at a time. */
static void gather(const map_call *call, size_t i, size_t first, size_t n, uint8_t *to) {
    const karat_map_walk *const walk = call->walk;
    const karat_port port = walk->operands[i];
    const uint8_t *const data = call->inputs[port.input];
    const size_t bytes = port.bits / 8;
    const size_t row = walk->sizes[0];
    const bool moves = (port.moves & 1) != 0;
    const bool words =
        KARAT_HOSTED && port.mode == KARAT_PORT_GATHERED && port.codec == NULL && bytes == 4;
    for (size_t left_in_row = row - first % row; n > 0; left_in_row = row) {
        const size_t source = source_of(walk, port.moves, first);
        size_t run = KARAT_MIN(n, left_in_row);
        if (words && run == row) {
            run = gather_words(walk, port.moves, first, n, (const karat_raw32 *)data + source,
                               (karat_raw32 *)to);
        } else if (port.codec == NULL && moves) {
            karat_copy_bytes(to, data + source * bytes, run * bytes);
        } else if (port.codec == NULL) {
            karat_fill_raw(to, bytes, karat_load_raw(bytes, data, (ptrdiff_t)source), run);
        } else if (moves) {
            call->code->read[i](port.codec, data, source, to, run);
        } else {
            call->code->read[i](port.codec, data, source, to, 1);
            karat_fill_raw(to, bytes, karat_load_raw(bytes, to, 0), run);
        }
        to += run * bytes;
        first += run;
        n -= run;
    }
}

static void lay_out_cycles(const map_call *call, uint8_t *scratch) {
    const karat_map_walk *const walk = call->walk;
    for (size_t i = 0; i < walk->operand_count; i++) {
        const karat_port *const port = &walk->operands[i];
        if (port->mode == KARAT_PORT_CYCLIC) {
            const size_t elements = KARAT_MIN(walk->count, walk->strip + port->period);
            gather(call, i, 0, port->period, scratch + port->buffer);
            karat_repeat_bytes(scratch + port->buffer, bytes_of(port, port->period),
                               bytes_of(port, elements));
        }
    }
}

static const void *find_operand(const map_call *call, size_t i, size_t first, karat_strip *strip,
                                uint8_t *scratch) {
    const karat_map_walk *const walk = call->walk;
    const karat_port *const port = &walk->operands[i];
    if (port->mode == KARAT_PORT_DENSE) {
        return view(call, i, first, strip->n, scratch);
    }
    if (port->mode == KARAT_PORT_CYCLIC) {
        return scratch + port->buffer + bytes_of(port, first % port->period);
    }
    const bool moves = (port->moves & 1) != 0;
    if (port->mode == KARAT_PORT_GATHERED || !(moves || walk->takes_repeats)) {
        gather(call, i, first, strip->n, scratch + port->buffer);
        return scratch + port->buffer;
    }
    strip->repeated |= (unsigned)!moves << i;
    return view(call, i, source_of(walk, port->moves, first), moves ? strip->n : 1, scratch);
}

static void do_strip(const map_call *call, size_t first, size_t n, uint8_t *scratch) {
    const karat_map_walk *const walk = call->walk;
    const karat_port *const only = &walk->operands[0];
    if (call->code->loop == NULL && only->codec == NULL) {
        call->code->write(walk->result.codec, view(call, 0, first, n, scratch), call->output, first,
                          n);
        return;
    }
    karat_strip strip;
    strip.n = n;
    strip.repeated = 0;
    strip.out = walk->result.codec != NULL
                    ? scratch + walk->result.buffer
                    : (uint8_t *)call->output + bytes_of(&walk->result, first);
    if (call->code->loop == NULL) {
        call->code->read[0](only->codec, call->inputs[0], first, strip.out, n);
    } else {
        for (size_t i = 0; i < walk->operand_count; i++) {
            strip.in[i] = find_operand(call, i, first, &strip, scratch);
        }
        call->code->loop(call->constants, &strip);
    }
    if (walk->result.codec != NULL) {
        call->code->write(walk->result.codec, strip.out, call->output, first, n);
    }
}

/* The whole strips of a walk that is in step, with operands found once. Returns their end. */
static size_t do_strips_in_step(const map_call *call, size_t first, size_t last, uint8_t *scratch) {
    const karat_map_walk *const walk = call->walk;
    karat_strip strip = {.out = (uint8_t *)call->output + bytes_of(&walk->result, first),
                         .n = walk->strip};
    size_t steps[KARAT_MAX_OPERANDS] = {0};
    for (size_t i = 0; i < KARAT_MAX_OPERANDS; i++) {
        const size_t from = KARAT_MIN(i, walk->operand_count - 1U);
        strip.in[i] = find_operand(call, from, first, &strip, scratch);
        if (walk->operands[from].mode == KARAT_PORT_DENSE) {
            steps[i] = bytes_of(&walk->operands[from], strip.n);
        }
    }
    const size_t out_step = bytes_of(&walk->result, strip.n);
    for (; first + strip.n <= last; first += strip.n) {
        call->code->loop(call->constants, &strip);
        for (size_t i = 0; i < KARAT_MAX_OPERANDS; i++) {
            strip.in[i] = (const uint8_t *)strip.in[i] + steps[i];
        }
        strip.out = (uint8_t *)strip.out + out_step;
    }
    return first;
}

static void do_shares(const void *context, size_t begin, size_t end, size_t thread) {
    const map_call *const call = context;
    const karat_map_walk *const walk = call->walk;
    const size_t row = walk->sizes[0];
    const size_t last = KARAT_MIN(end * KARAT_MAP_SHARE, walk->count);
    uint8_t *scratch = call->scratch;
    if (walk->thread_scratch > 0) {
        scratch += thread * walk->thread_scratch;
        lay_out_cycles(call, scratch);
    }
    size_t first = begin * KARAT_MAP_SHARE;
    if (KARAT_HOSTED && walk->in_step) {
        first = do_strips_in_step(call, first, last, scratch);
    }
    while (first < last) {
        size_t n = KARAT_MIN(walk->strip, last - first);
        if (walk->by_rows) {
            n = KARAT_MIN(n, row - first % row);
        }
        do_strip(call, first, n, scratch);
        first += n;
    }
}

void karat_map_run(const void *constants, const void *const *inputs, void *const *outputs,
                   void *scratch, const karat_map_code *code) {
    const karat_map_walk *const walk = karat_map_walk_of(constants);
    karat_parallel_for(walk->threads, karat_divide_up(walk->count, KARAT_MAP_SHARE), do_shares,
                       &(map_call){walk, code, constants, inputs, outputs[0], scratch});
}
