/*
 * QEMU lists a block's instructions once, when it translates it, and names it each time it runs:
 *
 *     0x00008104:  f8d3 2000  ldr.w    r2, [r3]
 *     Trace 0: 0x7f3c94000100 [00800400/00008104/00000110/ff000200] karat_run
 */
#include "target/cycles.h"
#include "link/runner.h"
#include "target/cycles_model.h"
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 1 << 14, LINE_BYTES = 48 };

typedef struct block {
    uint64_t key; /* where QEMU keeps its translation */
    uint32_t start;
    uint32_t end;
    cycle_count cost;
    bool starts_with_load;
    bool ends_with_load;
    struct block *next;
} block;

struct cycle_counter {
    pool *memory;
    block *buckets[BUCKETS];
    char line[LINE_BYTES]; /* its start is all that matters */
    size_t line_bytes;
    block listed;           /* being translated */
    const block *announced; /* counted once it is sure to have run */
    block last;
    bool in_call;
    cycle_count running;
    cycle_count calls[2];
    size_t call_count;
    bool lost;
};

cycle_counter *cycle_counter_new(pool *memory) {
    cycle_counter *const self = pool_alloc(memory, 1, sizeof *self);
    self->memory = memory;
    return self;
}

void cycle_counter_restart(cycle_counter *self) {
    pool *const memory = self->memory;
    memset(self, 0, sizeof *self);
    self->memory = memory;
}

static void list_instruction(block *listed, const char *line) {
    char *rest = NULL;
    const uint32_t address = (uint32_t)strtoul(line, &rest, 16);
    if (*rest != ':') {
        return;
    }
    const uint16_t first = (uint16_t)strtoul(rest + 1, &rest, 16);
    const instruction_cost cost = thumb_cost(first, (uint16_t)strtoul(rest, NULL, 16));
    if (listed->cost.instructions++ == 0) {
        listed->start = address;
        listed->starts_with_load = cost.is_load;
    }
    listed->cost.cycles += cost.cycles - (cost.is_load && listed->ends_with_load);
    listed->ends_with_load = cost.is_load;
    listed->end = address + cost.bytes;
}

/* A call is all that runs between the stopwatch's first block and its next. */
static void count_announced(cycle_counter *self) {
    const block *const now = self->announced;
    self->announced = NULL;
    if (!now) {
        return;
    }
    if (self->running.instructions > 0 && self->last.end != now->start) {
        self->running.cycles += CYCLES_TAKEN_BRANCH;
    }
    if (now->start >= RUNNER_LIBRARY) {
        self->running.instructions += now->cost.instructions;
        self->running.cycles +=
            now->cost.cycles - (now->starts_with_load && self->last.ends_with_load);
    } else if (now->start == RUNNER_STOPWATCH) {
        self->in_call = true;
        self->running = (cycle_count){0};
    } else if (self->in_call) {
        self->in_call = false;
        self->calls[0] = self->calls[1];
        self->calls[1] = self->running;
        self->call_count++;
    }
    self->last = *now;
}

static void announce(cycle_counter *self, uint64_t key) {
    count_announced(self);
    block **const bucket = &self->buckets[key / 64 % BUCKETS];
    block *found = *bucket;
    if (self->listed.cost.instructions > 0) {
        self->listed.key = key;
        self->listed.next = found;
        found = *bucket = pool_copy(self->memory, &self->listed, sizeof self->listed);
        self->listed = (block){0};
    }
    while (found && found->key != key) {
        found = found->next;
    }
    self->announced = found;
    self->lost = self->lost || !found;
}

static bool starts_with(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

static void read_line(cycle_counter *self, const char *line) {
    static const char trace[] = "Trace 0: ";
    if (starts_with(line, trace)) {
        announce(self, strtoull(line + sizeof trace - 1, NULL, 16));
    } else if (starts_with(line, "0x")) {
        list_instruction(&self->listed, line);
    } else if (starts_with(line, "IN:")) {
        self->listed = (block){0};
    } else if (starts_with(line, "Stopped execution")) {
        self->announced = NULL;
    }
}

void cycle_counter_feed(cycle_counter *self, const char *text, size_t bytes) {
    while (bytes > 0) {
        const char *const newline = memchr(text, '\n', bytes);
        const size_t length = newline ? (size_t)(newline - text) + 1 : bytes;
        const size_t kept = KARAT_MIN(length, LINE_BYTES - 1 - self->line_bytes);
        memcpy(self->line + self->line_bytes, text, kept);
        self->line_bytes += kept;
        if (newline) {
            self->line[self->line_bytes] = '\0';
            self->line_bytes = 0;
            read_line(self, self->line);
        }
        text += length;
        bytes -= length;
    }
}

bool cycle_counter_take(cycle_counter *self, cycle_count *earlier, cycle_count *later) {
    count_announced(self);
    const bool complete = !self->lost && self->call_count >= 2;
    *earlier = self->calls[0];
    *later = self->calls[1];
    self->call_count = 0;
    return complete;
}
