/* Gives a fuzzer's bytes good checksums, or it would never get past them. */
#ifndef TESTS_FUZZ_FRAMING_H
#define TESTS_FUZZ_FRAMING_H

#include "export/harness/karat_frame.h"
#include "util/pool.h"
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct framed_text {
    pool *memory;
    char *bytes;
    size_t size;
} framed_text;

static inline void append_text(const void *context, const char *text, size_t bytes) {
    framed_text *const to = (framed_text *)context;
    for (size_t i = 0; i < bytes; i++) {
        POOL_APPEND(to->memory, to->bytes, to->size, text[i]);
    }
}

/* The input is text, but for: a 0 byte, a length, a frame's head, and that many bytes of data. */
static inline framed_text frame_input(const uint8_t *data, size_t size, pool *memory) {
    framed_text text = {.memory = memory};
    append_text(&text, "\n", 1);
    for (size_t at = 0; at < size;) {
        const uint8_t *const next = data + at;
        if (next[0] != 0 || size - at < 2 || size - at < 2U + KARAT_FRAME_HEAD + next[1]) {
            append_text(&text, (const char *)next, 1);
            at++;
            continue;
        }
        karat_frame frame = {.kind = next[2], .data = next + 11, .bytes = next[1]};
        memcpy(&frame.tag, next + 3, sizeof frame.tag);
        memcpy(&frame.value, next + 7, sizeof frame.value);
        karat_frame_write(&frame, append_text, &text);
        at += 2 + KARAT_FRAME_HEAD + frame.bytes;
    }
    return text;
}

#endif
