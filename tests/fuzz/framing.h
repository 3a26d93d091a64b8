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

/*
 * Adds the input's next piece to the text, and returns its size. A piece is one byte of text, or
 * else a 0 byte, a length, a frame's head, and that many bytes of data. Its tag counts from `tag`.
 */
static inline size_t frame_piece(const uint8_t *data, size_t size, uint32_t tag,
                                 framed_text *text) {
    if (data[0] != 0 || size < 2 || size < 2U + KARAT_FRAME_HEAD + data[1]) {
        append_text(text, (const char *)data, 1);
        return 1;
    }
    karat_frame frame = {.kind = data[2], .data = data + 11, .bytes = data[1]};
    memcpy(&frame.tag, data + 3, sizeof frame.tag);
    memcpy(&frame.value, data + 7, sizeof frame.value);
    frame.tag += tag;
    karat_frame_write(&frame, append_text, text);
    return 2 + KARAT_FRAME_HEAD + frame.bytes;
}

static inline framed_text frame_input(const uint8_t *data, size_t size, pool *memory) {
    framed_text text = {.memory = memory};
    append_text(&text, "\n", 1);
    for (size_t at = 0; at < size;) {
        at += frame_piece(data + at, size - at, 0, &text);
    }
    return text;
}

#endif
