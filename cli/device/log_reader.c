#include "device/log_reader.h"
#include "device/harness/karat_fence.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* One run of a harness, from its START to its END. */
typedef struct logged_suite {
    uint32_t id;
    bool started;
    logged_case *cases;
    size_t case_count;
    const char *flaw; /* NULL once it has ended in order */
} logged_suite;

typedef struct log_parser {
    pool *memory;
    logged_suite *suites;
    size_t suite_count;
    logged_suite *open;   /* the last, until it ends */
    logged_case *current; /* the last of that */
    size_t line;
    uint32_t other_protocol; /* 0 unless a harness spoke one */
} log_parser;

static void begin_suite(log_parser *self, bool started, uint32_t id) {
    const logged_suite added = {id, started, .flaw = "it stops before the harness's last line"};
    POOL_APPEND(self->memory, self->suites, self->suite_count, added);
    self->open = &self->suites[self->suite_count - 1];
    self->current = NULL;
}

static void end_suite(log_parser *self, const karat_frame *frame) {
    logged_suite *const run = self->open;
    const bool is_whole = run->case_count == frame->value && run->id == frame->tag;
    run->flaw = is_whole ? NULL : "lines of it are missing or corrupt";
    run->flaw = run->started ? run->flaw : "the harness's first line is missing";
    run->id = frame->tag;
    self->open = NULL;
    self->current = NULL;
}

static void begin_case(log_parser *self, const karat_frame *frame) {
    const logged_case entry = {(uint64_t)frame->value << 32 | frame->tag, self->line, .last = true};
    POOL_APPEND(self->memory, self->open->cases, self->open->case_count, entry);
    self->current = &self->open->cases[self->open->case_count - 1];
}

static void add_output(logged_case *entry, const karat_frame *frame, pool *memory) {
    harness_run *const run = &entry->runs[entry->run_count];
    entry->garbled |= frame->value != run->bytes || frame->bytes == 0;
    for (size_t i = 0; i < frame->bytes; i++) {
        POOL_APPEND(memory, run->results, run->bytes, ((const unsigned char *)frame->data)[i]);
    }
}

static void add_result(logged_case *entry, const karat_frame *frame) {
    harness_run *const run = &entry->runs[entry->run_count];
    karat_result *const told = &run->result;
    if (frame->value != entry->run_count++ || frame->bytes > sizeof *told) {
        entry->garbled = true;
        return;
    }
    memcpy(told, frame->data, frame->bytes);
    if (told->status == KARAT_RESULT_SKIPPED && run->bytes > 0) {
        memcpy(told->text, run->results, KARAT_MIN(run->bytes, sizeof told->text));
    } else if (told->status == KARAT_RESULT_RAN) {
        if (run->bytes == 0) {
            run->results = entry->runs[0].results;
            run->bytes = entry->runs[0].bytes;
        }
        const bool is_version_2 = frame->bytes > offsetof(karat_result, buffer_bytes);
        entry->is_probed |= is_version_2 && told->detail != entry->runs[0].result.detail;
        entry->garbled |= told->detail != karat_hash(KARAT_HASH_START, run->results, run->bytes);
    }
}

static void take_frame(log_parser *self, const karat_frame *frame) {
    logged_case *const entry = self->current;
    const bool continues =
        entry && (uint32_t)entry->id == frame->tag && entry->run_count < MOST_RUNS;
    if (frame->kind == KARAT_LOG_START) {
        begin_suite(self, true, frame->tag);
        self->other_protocol = frame->value > KARAT_PROTOCOL ? frame->value : self->other_protocol;
    } else if (frame->kind == KARAT_LOG_CASE || frame->kind == KARAT_LOG_END) {
        if (entry) {
            entry->last = false;
        } else if (!self->open) {
            begin_suite(self, false, 0);
        }
        (frame->kind == KARAT_LOG_CASE ? begin_case : end_suite)(self, frame);
    } else if (frame->kind == KARAT_LOG_OUTPUT && continues) {
        add_output(entry, frame, self->memory);
    } else if (frame->kind == KARAT_LOG_RESULT && continues) {
        add_result(entry, frame);
    }
}

bool logged_case_is_whole(const logged_case *entry) {
    const size_t runs = entry->runs[0].result.status == KARAT_RESULT_RAN ? 2 : 1;
    return !entry->garbled && entry->run_count == runs + entry->is_probed;
}

static const char *key_of(uint64_t number, pool *memory) {
    return pool_format(memory, "%" PRIx64, number);
}

/* A terminal that kept logging holds earlier runs of the same harness, which no longer count. */
static void gather(const logged_suite *suites, size_t count, pool *memory, harness_log *log) {
    name_map latest = {0};
    for (const logged_suite *run = suites; run < suites + count; run++) {
        name_map_put(&latest, key_of(run->id, memory), run, memory);
    }
    const logged_case *broken = NULL;
    for (const logged_suite *run = suites; run < suites + count; run++) {
        if (name_map_get(&latest, key_of(run->id, memory)) != run) {
            continue;
        }
        log->flaw = log->flaw ? log->flaw : run->flaw;
        for (size_t i = 0; i < run->case_count; i++) {
            const logged_case *const entry = &run->cases[i];
            name_map_put(&log->cases, key_of(entry->id, memory), entry, memory);
            broken = broken || logged_case_is_whole(entry) ? broken : entry;
        }
    }
    if (broken && !log->flaw) {
        log->flaw =
            pool_format(memory, "lines after line %zu are missing or corrupt", broken->line);
    }
}

bool log_read(FILE *stream, pool *memory, harness_log *log, problem *why) {
    *log = (harness_log){0};
    log_parser parser = {.memory = memory, .line = 1};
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
    if (parser.suite_count == 0) {
        return FAIL(why, "it has no whole line from the harness (those start with \"@karat:\")");
    }
    if (parser.other_protocol != 0) {
        return FAIL(why, "its harness speaks protocol %u, and this karat %d; install a later karat",
                    parser.other_protocol, KARAT_PROTOCOL);
    }
    gather(parser.suites, parser.suite_count, memory, log);
    return true;
}

const logged_case *log_find(const harness_log *log, uint64_t id) {
    SCOPED pool scratch = {0};
    return name_map_get(&log->cases, key_of(id, &scratch));
}
