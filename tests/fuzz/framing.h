/* Gives a fuzzer's bytes good checksums, or it would never get past them. */
#ifndef TESTS_FUZZ_FRAMING_H
#define TESTS_FUZZ_FRAMING_H

#include "device/harness/karat_frame.h"
#include "util/pool.h"
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct framed_text {
    pool *memory;
    char *bytes;
    size_t size;
} framed_text;

static framed_text *to;

static inline void append_text(const char *text, size_t bytes) {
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
    to = text;
    if (data[0] != 0 || size < 2 || size < 2U + KARAT_FRAME_HEAD + data[1]) {
        append_text((const char *)data, 1);
        return 1;
    }
    karat_frame frame = {.kind = data[2], .data = data + 11, .bytes = data[1]};
    memcpy(&frame.tag, data + 3, sizeof frame.tag);
    memcpy(&frame.value, data + 7, sizeof frame.value);
    karat_frame_write(append_text, frame.kind, frame.tag + tag, frame.value, frame.data,
                      frame.bytes);
    return 2 + KARAT_FRAME_HEAD + frame.bytes;
}

static inline framed_text frame_input(const uint8_t *data, size_t size, pool *memory) {
    framed_text text = {.memory = memory};
    POOL_APPEND(memory, text.bytes, text.size, '\n');
    for (size_t at = 0; at < size;) {
        at += frame_piece(data + at, size - at, 0, &text);
    }
    to = NULL;
    return text;
}

#endif
