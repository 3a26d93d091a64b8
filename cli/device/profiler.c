/*
 * QEMU lists a block once, when it translates it, and names it each time it runs:
 *
 *     0x00008104:  f8d3 2000  ldr.w    r2, [r3]
 *     0x00008108:  4770       bx       lr
 *     Trace 0: 0x7f3c94000100 [00800400/00008104/00000110/ff000200] karat_run
 *
 * Built without a disassembler, it lists the block's address, and then its bytes:
 *
 *     0x00008104:
 *     OBJD-T: d3f800207047
 *
 * Either listing only tells where the block starts and ends. The code comes from the firmware.
 */
#include "device/profiler.h"
#include "device/thumb.h"
#include <ctype.h>
#include <karat/base.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 1 << 14, LINE_BYTES = 96, TAKEN_BRANCH_CYCLES = 2 };

typedef struct block {
    uint64_t key; /* where QEMU keeps its translation */
    uint32_t start;
    uint32_t end;
    cycle_count cost;
    bool starts_with_load;
    bool ends_with_load;
    struct block *next;
} block;

/* What is known of one QEMU's run. */
typedef struct trace {
    block *buckets[BUCKETS];
    char line[LINE_BYTES]; /* its start is all that matters */
    size_t line_bytes;
    block listed;           /* being translated: its end lies within its last instruction */
    const block *announced; /* counted once it is sure to have run */
    block last;
    bool counting;
    cycle_count running;
    cycle_count *stretches;
    size_t stretch_count;
    bool lost; /* a block ran whose code is unknown */
} trace;

struct profiler {
    pool *memory;
    elf_file firmware;
    thumb_instruction **code; /* by section and halfword; 0 bytes where none starts */
    uint32_t start;
    uint32_t stop;
    trace run;
};

static uint16_t halfword(const elf_code *section, size_t index) {
    const unsigned char *const at = section->data;
    return 2 * index + 1 < section->bytes ? (uint16_t)(at[2 * index] | at[2 * index + 1] << 8) : 0;
}

/* The ABI's mapping symbols say where code ($t) and data ($d) begin. */
static thumb_instruction *decode(const elf_file *firmware, const elf_code *section, pool *memory) {
    const size_t count = section->bytes / 2;
    char *const begins = pool_alloc(memory, count, 1);
    for (size_t i = 0; i < firmware->symbol_count; i++) {
        const elf_symbol *const symbol = &firmware->symbols[i];
        const uint32_t index = (symbol->address - section->address + 1) / 2;
        if (index < count && symbol->name[0] == '$' && begins[index] != 't') {
            begins[index] = symbol->name[1];
        }
    }
    thumb_instruction *const code = pool_alloc(memory, count, sizeof *code);
    bool in_code = true;
    uint16_t computed = 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        in_code = begins[i] ? begins[i] == 't' : in_code;
        if (in_code && i >= next) {
            code[i] = thumb_decode(halfword(section, i), halfword(section, i + 1));
            code[i].cycles = (uint8_t)(code[i].cycles + ((code[i].addresses & computed) != 0));
            computed = code[i].computes;
            next = i + code[i].bytes / 2;
        }
    }
    pool_release(memory, begins);
    return code;
}

bool profiler_open(const elf_file *firmware, const char *start, const char *stop, pool *memory,
                   profiler **opened, problem *why) {
    const elf_symbol *const marks[] = {elf_find(firmware, start), elf_find(firmware, stop)};
    if (!marks[0] || !marks[1]) {
        return FAIL(why, "%s has no symbol %s", firmware->path, marks[0] ? stop : start);
    }
    profiler *const self = *opened = pool_alloc(memory, 1, sizeof *self);
    self->memory = memory;
    self->firmware = *firmware;
    self->start = marks[0]->address;
    self->stop = marks[1]->address;
    self->code = pool_alloc(memory, firmware->section_count, sizeof(thumb_instruction *));
    for (size_t i = 0; i < firmware->section_count; i++) {
        self->code[i] = decode(firmware, &firmware->sections[i], memory);
    }
    return true;
}

void profiler_restart(profiler *self) {
    memset(&self->run, 0, sizeof self->run);
}

static thumb_instruction instruction_at(const profiler *self, uint32_t address) {
    for (size_t i = 0; i < self->firmware.section_count; i++) {
        const uint32_t index = (address - self->firmware.sections[i].address) / 2;
        if (index < self->firmware.sections[i].bytes / 2) {
            return self->code[i][index];
        }
    }
    return (thumb_instruction){0};
}

static bool price(const profiler *self, block *listed) {
    uint32_t address = listed->start;
    listed->starts_with_load = instruction_at(self, address).is_load;
    while (address < listed->end) {
        const thumb_instruction one = instruction_at(self, address);
        if (one.bytes == 0) {
            return false;
        }
        listed->cost.instructions++;
        listed->cost.cycles += one.cycles - (one.is_load && listed->ends_with_load);
        listed->ends_with_load = one.is_load;
        address += one.bytes;
    }
    listed->end = address;
    return listed->cost.instructions > 0;
}

static void count_announced(profiler *self) {
    trace *const run = &self->run;
    const block *const now = run->announced;
    run->announced = NULL;
    if (!now) {
        return;
    }
    if (run->running.instructions > 0 && run->last.end != now->start) {
        run->running.cycles += TAKEN_BRANCH_CYCLES;
    }
    if (now->start == self->stop && run->counting) {
        POOL_APPEND(self->memory, run->stretches, run->stretch_count, run->running);
        run->counting = false;
    }
    if (now->start == self->start) {
        run->counting = true;
        run->running = (cycle_count){0};
    } else {
        run->running.instructions += now->cost.instructions;
        run->running.cycles +=
            now->cost.cycles - (now->starts_with_load && run->last.ends_with_load);
    }
    run->last = *now;
}

static void announce(profiler *self, uint64_t key) {
    count_announced(self);
    trace *const run = &self->run;
    block **const bucket = &run->buckets[key / 64 % BUCKETS];
    if (run->listed.end != 0) {
        run->lost = !price(self, &run->listed) || run->lost;
        run->listed.key = key;
        run->listed.next = *bucket;
        *bucket = pool_copy(self->memory, &run->listed, sizeof run->listed);
        run->listed = (block){0};
    }
    const block *found = *bucket;
    while (found && found->key != key) {
        found = found->next;
    }
    run->announced = found;
    run->lost = run->lost || !found;
}

/* What follows `start` in the line, or NULL. */
static const char *after(const char *start, const char *line) {
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : NULL;
}

static void read_line(profiler *self, const char *line) {
    block *const listed = &self->run.listed;
    const char *const key = after("Trace 0: ", line);
    if (key) {
        announce(self, strtoull(key, NULL, 16));
    } else if (after("0x", line)) {
        char *rest = NULL;
        const uint32_t address = (uint32_t)strtoul(line, &rest, 16);
        listed->start = listed->end == 0 ? address : listed->start;
        listed->end = address + (isxdigit((unsigned char)rest[strspn(rest, ": ")]) != 0);
    } else if (after("OBJD-T: ", line)) {
        listed->end += (uint32_t)strspn(after("OBJD-T: ", line), "0123456789abcdef") / 2;
    } else if (after("IN:", line)) {
        *listed = (block){0};
    } else if (after("Stopped execution", line)) {
        self->run.announced = NULL;
    }
}

void profiler_feed(profiler *self, const char *text, size_t bytes) {
    trace *const run = &self->run;
    while (bytes > 0) {
        const char *const newline = memchr(text, '\n', bytes);
        const size_t length = newline ? (size_t)(newline - text) + 1 : bytes;
        const size_t kept = KARAT_MIN(length, LINE_BYTES - 1 - run->line_bytes);
        memcpy(run->line + run->line_bytes, text, kept);
        run->line_bytes += kept;
        if (newline) {
            run->line[run->line_bytes] = '\0';
            run->line_bytes = 0;
            read_line(self, run->line);
        }
        text += length;
        bytes -= length;
    }
}

bool profiler_take(profiler *self, const cycle_count **stretches, size_t *count, problem *why) {
    count_announced(self);
    *stretches = self->run.stretches;
    *count = self->run.stretch_count;
    self->run.stretch_count = 0;
    return !self->run.lost ||
           FAIL(why, "cannot count cycles: code ran that QEMU did not list, or that %s lacks",
                self->firmware.path);
}
