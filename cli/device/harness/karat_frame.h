/*
 * The checksummed lines of logs and serial links: "@karat:", then in base64 without padding a
 * kind (1 byte), a tag and a value (4 each), data, and the CRC-32 of all those; then ";".
 * Numbers are little-endian. Whatever stands outside a frame is ignored.
 */
#ifndef KARAT_FRAME_H
#define KARAT_FRAME_H

#include <stddef.h>
#include <stdint.h>

enum { KARAT_FRAME_HEAD = 9, KARAT_FRAME_DATA = 512, KARAT_FRAME_CRC = 4 };

typedef struct karat_frame {
    unsigned char kind;
    uint32_t tag;
    uint32_t value;
    const void *data;
    size_t bytes; /* at most KARAT_FRAME_DATA */
} karat_frame;

/* Writes a frame in pieces, with a line feed behind it. */
void karat_frame_write(void (*write)(const char *text, size_t bytes), int kind, uint32_t tag,
                       uint32_t value, const void *data, size_t bytes);

/* Starts as all zeros. */
typedef struct karat_frame_reader {
    size_t matched; /* how much of "@karat:" has come */
    size_t bytes;
    uint32_t bits;
    unsigned bit_count;
    unsigned char body[KARAT_FRAME_HEAD + KARAT_FRAME_DATA + KARAT_FRAME_CRC];
} karat_frame_reader;

enum { KARAT_FRAME_NONE, KARAT_FRAME_GOOD, KARAT_FRAME_CORRUPT };

/* Takes one byte, and says if it ends a frame. A good one's data lasts until the next byte. */
int karat_frame_feed(karat_frame_reader *reader, unsigned char byte, karat_frame *frame);

#endif
