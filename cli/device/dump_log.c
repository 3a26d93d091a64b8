#include "device/dump_log.h"
#include "device/harness/karat_frame.h"
#include "device/harness/karat_protocol.h"
#include "util/file.h"

enum { LARGEST_LOG = 1 << 30 };

typedef struct dump_reader {
    pool *memory;
    logged_dump *dumps;
    size_t count;
    logged_dump *last; /* or NULL */
    size_t line;
} dump_reader;

/* Spoils the last dump unless it has this many bytes so far. */
static void expect_bytes(dump_reader *self, size_t bytes) {
    if (self->last->bytes != bytes && !self->last->flaw) {
        self->last->flaw = pool_format(
            self->memory, "lines of it are missing or corrupt, before line %zu of the log",
            self->line);
    }
}

/* Layers run in order, so one that is no later than the last begins another run. */
static void begin_dump(dump_reader *self, uint32_t layer, size_t bytes) {
    if (self->last) {
        expect_bytes(self, self->last->announced_bytes);
        self->count = layer > self->last->layer ? self->count : 0;
    }
    const logged_dump dump = {layer, bytes, .data = pool_alloc(self->memory, 0, 1)};
    POOL_APPEND(self->memory, self->dumps, self->count, dump);
    self->last = &self->dumps[self->count - 1];
}

static void add_values(dump_reader *self, const karat_frame *frame) {
    if (!self->last || frame->tag != self->last->layer) {
        begin_dump(self, frame->tag, SIZE_MAX); /* its first line is lost */
    }
    expect_bytes(self, frame->value);
    for (size_t i = 0; i < frame->bytes; i++) {
        POOL_APPEND(self->memory, self->last->data, self->last->bytes,
                    ((const unsigned char *)frame->data)[i]);
    }
}

bool dump_log_read(const char *path, pool *memory, logged_dump **dumps, size_t *count,
                   problem *why) {
    SCOPED pool scratch = {0};
    char *text = NULL;
    size_t bytes = 0;
    if (!file_read(path, LARGEST_LOG, &scratch, &text, &bytes, why)) {
        return false;
    }
    dump_reader self = {.memory = memory, .line = 1};
    karat_frame_reader reader = {0};
    for (size_t i = 0; i < bytes; i++) {
        karat_frame frame;
        const bool good =
            karat_frame_feed(&reader, (unsigned char)text[i], &frame) == KARAT_FRAME_GOOD;
        if (good && frame.kind == KARAT_DUMP_LAYER) {
            begin_dump(&self, frame.tag, frame.value);
        } else if (good && frame.kind == KARAT_DUMP_VALUES) {
            add_values(&self, &frame);
        }
        self.line += text[i] == '\n';
    }
    if (!self.last) {
        return FAIL(
            why,
            "%s is no folder, and has no whole line from karat_dump (those start with \"@karat:\")",
            path);
    }
    expect_bytes(&self, self.last->announced_bytes);
    *dumps = self.dumps;
    *count = self.count;
    return true;
}
