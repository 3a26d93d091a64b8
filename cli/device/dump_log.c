#include "device/dump_log.h"
#include "device/harness/karat_frame.h"
#include "device/harness/karat_protocol.h"
#include "util/file.h"

enum { LARGEST_LOG = 1 << 30 };

typedef struct dump_reader {
    pool *memory;
    logged_dump *dumps;
    size_t count;
    size_t line;

    /* Of the last dump. */
    uint32_t layer;
    size_t expected_bytes;
    unsigned char *data;
} dump_reader;

static void spoil(dump_reader *self) {
    logged_dump *const last = &self->dumps[self->count - 1];
    if (!last->flaw) {
        last->flaw = pool_format(self->memory,
                                 "lines of it are missing or corrupt, before line %zu of the log",
                                 self->line);
    }
}

static void end_dump(dump_reader *self) {
    if (self->count > 0 && self->dumps[self->count - 1].bytes != self->expected_bytes) {
        spoil(self);
    }
}

/* Layers run in order, so one that is no later than the last begins another run. */
static void begin_dump(dump_reader *self, uint32_t layer, size_t bytes) {
    end_dump(self);
    if (self->count > 0 && layer <= self->layer) {
        self->dumps = NULL;
        self->count = 0;
    }
    const logged_dump dump = {.name = pool_format(self->memory, "%u", layer), .data = ""};
    POOL_APPEND(self->memory, self->dumps, self->count, dump);
    self->layer = layer;
    self->expected_bytes = bytes;
    self->data = NULL;
}

static void add_values(dump_reader *self, const karat_frame *frame) {
    if (self->count == 0 || frame->tag != self->layer) {
        begin_dump(self, frame->tag, SIZE_MAX); /* its first line is lost */
    }
    logged_dump *const last = &self->dumps[self->count - 1];
    if (frame->value != last->bytes) {
        spoil(self);
    }
    for (size_t i = 0; !last->flaw && i < frame->bytes; i++) {
        POOL_APPEND(self->memory, self->data, last->bytes, ((const unsigned char *)frame->data)[i]);
        last->data = self->data;
    }
}

bool dump_log_read(const char *path, pool *memory, logged_dump **dumps, size_t *count,
                   problem *why) {
    char *text = NULL;
    size_t bytes = 0;
    if (!file_read(path, LARGEST_LOG, memory, &text, &bytes, why)) {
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
    end_dump(&self);
    pool_release(memory, text);
    *dumps = self.dumps;
    *count = self.count;
    return self.count > 0 || FAIL(why,
                                  "%s is no folder, and has no whole line from karat_dump (those "
                                  "start with \"@karat:\")",
                                  path);
}
