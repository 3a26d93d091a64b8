/* The harness's frames, written so that this file stands alone: see docs/boards.md. */
#include "karat_dump.h"

enum { HEAD = 9, DATA = 63, CRC = 4 };

static void put_word(unsigned char *to, uint32_t word) {
    for (int i = 0; i < 4; i++) {
        to[i] = (unsigned char)(word >> 8 * i);
    }
}

static void print(void (*write)(const char *, size_t), char kind, uint32_t layer, size_t value,
                  const volatile unsigned char *data, size_t bytes) {
    unsigned char body[HEAD + DATA + CRC + 1];
    body[0] = (unsigned char)kind;
    put_word(body + 1, layer);
    put_word(body + 5, (uint32_t)value);
    uint32_t crc = 0xFFFFFFFF;
    for (size_t i = 0; i < HEAD + bytes; i++) {
        body[i] = i < HEAD ? body[i] : data[i - HEAD];
        crc ^= body[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
        }
    }
    put_word(body + HEAD + bytes, ~crc);
    body[HEAD + bytes + CRC] = 0;

    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char line[120];
    size_t length = 0;
    for (const volatile char *marker = "@karat:"; *marker; marker++) {
        line[length++] = *marker;
    }
    for (size_t bit = 0; bit < 8 * (HEAD + bytes + CRC); bit += 6) {
        const unsigned pair = (unsigned)body[bit / 8] << 8 | body[bit / 8 + 1];
        line[length++] = digits[pair >> (10 - bit % 8) & 63];
    }
    line[length++] = ';';
    line[length++] = '\n';
    write(line, length);
}

void karat_dump(void (*write)(const char *text, size_t bytes), uint32_t layer, const void *data,
                size_t bytes) {
    print(write, 'L', layer, bytes, NULL, 0);
    for (size_t at = 0; at < bytes; at += DATA) {
        print(write, 'V', layer, at, (const unsigned char *)data + at,
              bytes - at < DATA ? bytes - at : DATA);
    }
}
