#include "karat_frame.h"

static const char marker[] = "@karat:";
static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { MARKER_BYTES = sizeof marker - 1, PIECE_BYTES = 64 };

/* The CRC-32 of zlib and Ethernet, half a byte at a time. It starts at 0. */
static uint32_t crc_add(uint32_t crc, unsigned char byte) {
    static const uint32_t table[16] = {
        0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4,
        0x4DB26158, 0x5005713C, 0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
        0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C,
    };
    crc = ~crc ^ byte;
    crc = crc >> 4 ^ table[crc & 15];
    return ~(crc >> 4 ^ table[crc & 15]);
}

typedef struct writer {
    void (*write)(const char *text, size_t bytes);
    uint32_t crc;
    uint32_t bits;
    unsigned bit_count;
    size_t bytes;
    char piece[PIECE_BYTES];
} writer;

static void put_character(writer *out, char character) {
    out->piece[out->bytes++] = character;
    if (out->bytes == PIECE_BYTES || character == '\n') {
        out->write(out->piece, out->bytes);
        out->bytes = 0;
    }
}

static void put_byte(writer *out, unsigned char byte) {
    out->crc = crc_add(out->crc, byte);
    out->bits = out->bits << 8 | byte;
    for (out->bit_count += 8; out->bit_count >= 6; out->bit_count -= 6) {
        put_character(out, digits[out->bits >> (out->bit_count - 6) & 63]);
    }
}

static void put_word(writer *out, uint32_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        put_byte(out, (unsigned char)(word >> shift));
    }
}

void karat_frame_write(void (*write)(const char *text, size_t bytes), int kind, uint32_t tag,
                       uint32_t value, const void *data, size_t bytes) {
    writer out;
    out.write = write;
    out.crc = 0;
    out.bits = 0;
    out.bit_count = 0;
    out.bytes = 0;
    for (size_t i = 0; i < MARKER_BYTES; i++) {
        put_character(&out, marker[i]);
    }
    put_byte(&out, (unsigned char)kind);
    put_word(&out, tag);
    put_word(&out, value);
    for (size_t i = 0; i < bytes; i++) {
        put_byte(&out, ((const unsigned char *)data)[i]);
    }
    put_word(&out, out.crc);
    if (out.bit_count > 0) {
        put_character(&out, digits[out.bits << (6 - out.bit_count) & 63]);
    }
    put_character(&out, ';');
    put_character(&out, '\n');
}

static int digit_value(unsigned char byte) {
    if (byte >= 'A' && byte <= 'Z') {
        return byte - 'A';
    }
    if (byte >= 'a' && byte <= 'z') {
        return byte - 'a' + 26;
    }
    if (byte >= '0' && byte <= '9') {
        return byte - '0' + 52;
    }
    return byte == '+' ? 62 : byte == '/' ? 63 : -1;
}

static uint32_t word_at(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static int finish(const karat_frame_reader *reader, karat_frame *frame) {
    const uint32_t spare_bits = reader->bits & ((1U << reader->bit_count) - 1);
    if (reader->bytes < KARAT_FRAME_HEAD + KARAT_FRAME_CRC || spare_bits != 0) {
        return KARAT_FRAME_CORRUPT;
    }
    const size_t checked = reader->bytes - KARAT_FRAME_CRC;
    uint32_t crc = 0;
    for (size_t i = 0; i < checked; i++) {
        crc = crc_add(crc, reader->body[i]);
    }
    if (crc != word_at(reader->body + checked)) {
        return KARAT_FRAME_CORRUPT;
    }
    frame->kind = reader->body[0];
    frame->tag = word_at(reader->body + 1);
    frame->value = word_at(reader->body + 5);
    frame->data = reader->body + KARAT_FRAME_HEAD;
    frame->bytes = checked - KARAT_FRAME_HEAD;
    return KARAT_FRAME_GOOD;
}

int karat_frame_feed(karat_frame_reader *reader, unsigned char byte, karat_frame *frame) {
    if (byte == 0) {
        return KARAT_FRAME_NONE; /* a break on the line, or the other half of UTF-16 */
    }
    if (reader->matched < MARKER_BYTES) {
        reader->matched = byte == marker[reader->matched] ? reader->matched + 1 : byte == marker[0];
        reader->bytes = 0;
        reader->bit_count = 0;
        return KARAT_FRAME_NONE;
    }
    const int value = digit_value(byte);
    if (value < 0 || reader->bytes == sizeof reader->body) {
        reader->matched = byte == marker[0];
        return byte == ';' ? finish(reader, frame) : KARAT_FRAME_CORRUPT;
    }
    reader->bits = reader->bits << 6 | (uint32_t)value;
    reader->bit_count += 6;
    if (reader->bit_count >= 8) {
        reader->bit_count -= 8;
        reader->body[reader->bytes++] = (unsigned char)(reader->bits >> reader->bit_count);
    }
    return KARAT_FRAME_NONE;
}
