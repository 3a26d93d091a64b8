#include "device/log_reader.h"
#include "device/harness/karat_fence.h"
#include "device/harness/karat_frame.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* One run of a harness, from its START to its END. */
typedef struct pass {
    uint32_t suite;
    size_t case_count;
    bool started;
    bool ended;
    bool lacks_cases;
    bool superseded;
} pass;

typedef struct log_parser {
    pool *memory;
    harness_log *log;
    pass *passes;
    size_t pass_count;
    size_t line;
    bool in_case;
    uint32_t other_protocol; /* 0 unless a harness spoke one */
} log_parser;

static pass *add_pass(log_parser *self, pass added) {
    POOL_APPEND(self->memory, self->passes, self->pass_count, added);
    self->in_case = false;
    return &self->passes[self->pass_count - 1];
}

static pass *open_pass(log_parser *self) {
    if (self->pass_count == 0 || self->passes[self->pass_count - 1].ended) {
        return add_pass(self, (pass){0});
    }
    return &self->passes[self->pass_count - 1];
}

static void begin_case(log_parser *self, const karat_frame *frame) {
    open_pass(self)->case_count++;
    harness_log *const log = self->log;
    const logged_case entry = {
        .id = (uint64_t)frame->value << 32 | frame->tag,
        .line = self->line,
        .pass = self->pass_count - 1,
        .last = true,
    };
    if (self->in_case) {
        log->cases[log->case_count - 1].last = false;
    }
    POOL_APPEND(self->memory, log->cases, log->case_count, entry);
    self->in_case = true;
}

static void end_pass(log_parser *self, const karat_frame *frame) {
    pass *const current = open_pass(self);
    if (self->in_case) {
        self->log->cases[self->log->case_count - 1].last = false;
    }
    current->ended = true;
    current->lacks_cases =
        current->case_count != frame->value || (current->started && current->suite != frame->tag);
    current->suite = frame->tag;
    self->in_case = false;
}

static void add_output(log_parser *self, logged_case *entry, const karat_frame *frame) {
    harness_run *const run = &entry->runs[entry->run_count];
    if (frame->value != run->bytes || frame->bytes == 0) {
        entry->garbled = true;
        return;
    }
    for (size_t i = 0; i < frame->bytes; i++) {
        POOL_APPEND(self->memory, run->results, run->bytes,
                    ((const unsigned char *)frame->data)[i]);
    }
}

static void add_result(logged_case *entry, const karat_frame *frame) {
    harness_run *const run = &entry->runs[entry->run_count];
    if (frame->value != entry->run_count++ || frame->bytes > sizeof run->result) {
        entry->garbled = true;
        return;
    }
    memcpy(&run->result, frame->data, frame->bytes);
    if (run->result.status == KARAT_RESULT_SKIPPED && run->bytes > 0) {
        memcpy(run->result.text, run->results, KARAT_MIN(run->bytes, sizeof run->result.text));
    } else if (run->result.status == KARAT_RESULT_RAN && run->bytes == 0) {
        run->results = entry->runs[0].results;
        run->bytes = entry->runs[0].bytes;
    }
    const bool can_probe = frame->bytes > offsetof(karat_result, buffer_bytes);
    entry->is_probed |= can_probe && run->result.status == KARAT_RESULT_RAN &&
                        run->result.detail != entry->runs[0].result.detail;
    if (run->result.status == KARAT_RESULT_RAN &&
        run->result.detail != karat_hash(KARAT_HASH_START, run->results, run->bytes)) {
        entry->garbled = true;
    }
}

/* The case that a frame belongs to, if that is still open. */
static logged_case *open_case(const log_parser *self, const karat_frame *frame) {
    if (!self->in_case) {
        return NULL;
    }
    logged_case *const entry = &self->log->cases[self->log->case_count - 1];
    return (uint32_t)entry->id == frame->tag && entry->run_count < MOST_RUNS ? entry : NULL;
}

static void take_frame(log_parser *self, const karat_frame *frame) {
    logged_case *const entry = open_case(self, frame);
    if (frame->kind == KARAT_LOG_START) {
        add_pass(self, (pass){.suite = frame->tag, .started = true});
        self->other_protocol = frame->value > KARAT_PROTOCOL ? frame->value : self->other_protocol;
    } else if (frame->kind == KARAT_LOG_CASE) {
        begin_case(self, frame);
    } else if (frame->kind == KARAT_LOG_END) {
        end_pass(self, frame);
    } else if (frame->kind == KARAT_LOG_OUTPUT && entry) {
        add_output(self, entry, frame);
    } else if (frame->kind == KARAT_LOG_RESULT && entry) {
        add_result(entry, frame);
    }
}

bool logged_case_is_whole(const logged_case *entry) {
    const size_t runs = entry->runs[0].result.status == KARAT_RESULT_RAN ? 2 : 1;
    return !entry->garbled && entry->run_count == runs + entry->is_probed;
}

static int by_suite_then_time(const void *a, const void *b) {
    const pass *const first = *(pass *const *)a;
    const pass *const second = *(pass *const *)b;
    return first->suite != second->suite ? (first->suite < second->suite ? -1 : 1)
                                         : (first > second) - (first < second);
}

/* A terminal that kept logging holds earlier runs of the same harness, which no longer count. */
static void drop_superseded(log_parser *self) {
    pass **const order = pool_alloc(self->memory, self->pass_count, sizeof(pass *));
    for (size_t i = 0; i < self->pass_count; i++) {
        order[i] = &self->passes[i];
    }
    qsort(order, self->pass_count, sizeof(pass *), by_suite_then_time);
    for (size_t i = 0; i + 1 < self->pass_count; i++) {
        order[i]->superseded = order[i]->suite == order[i + 1]->suite;
    }
    harness_log *const log = self->log;
    size_t kept = 0;
    for (size_t i = 0; i < log->case_count; i++) {
        if (!self->passes[log->cases[i].pass].superseded) {
            log->cases[kept++] = log->cases[i];
        }
    }
    log->case_count = kept;
}

static const char *find_flaw(const log_parser *self) {
    for (size_t i = 0; i < self->pass_count; i++) {
        const pass *const run = &self->passes[i];
        if (!run->superseded && (!run->started || !run->ended || run->lacks_cases)) {
            return !run->ended     ? "it stops before the harness's last line"
                   : !run->started ? "the harness's first line is missing"
                                   : "lines of it are missing or corrupt";
        }
    }
    for (size_t i = 0; i < self->log->case_count; i++) {
        if (!logged_case_is_whole(&self->log->cases[i])) {
            return pool_format(self->memory, "lines after line %zu are missing or corrupt",
                               self->log->cases[i].line);
        }
    }
    return NULL;
}

static int by_id_then_time(const void *a, const void *b) {
    const logged_case *const first = a;
    const logged_case *const second = b;
    return first->id != second->id ? (first->id < second->id ? -1 : 1)
                                   : (first->line > second->line) - (first->line < second->line);
}

bool log_read(FILE *stream, pool *memory, harness_log *log, problem *why) {
    *log = (harness_log){0};
    log_parser parser = {.memory = memory, .log = log, .line = 1};
    karat_frame_reader reader = {0};
    for (int byte = getc_unlocked(stream); byte != EOF; byte = getc_unlocked(stream)) {
        karat_frame frame;
        if (karat_frame_feed(&reader, (unsigned char)byte, &frame) == KARAT_FRAME_GOOD) {
            take_frame(&parser, &frame);
        }
        parser.line += byte == '\n';
    }
    if (ferror(stream)) {
        return FAIL(why, "%s", strerror(errno));
    }
    if (parser.pass_count == 0) {
        return FAIL(why, "it has no whole line from the harness (those start with \"@karat:\")");
    }
    if (parser.other_protocol != 0) {
        return FAIL(why, "its harness speaks protocol %u, and this karat %d; install a later karat",
                    parser.other_protocol, KARAT_PROTOCOL);
    }
    drop_superseded(&parser);
    log->flaw = find_flaw(&parser);
    if (log->case_count > 0) {
        qsort(log->cases, log->case_count, sizeof *log->cases, by_id_then_time);
    }
    return true;
}

const logged_case *log_find(const harness_log *log, uint64_t id) {
    size_t low = 0;
    size_t high = log->case_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (log->cases[middle].id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 && log->cases[low - 1].id == id ? &log->cases[low - 1] : NULL;
}
