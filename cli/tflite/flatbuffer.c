#include "tflite/flatbuffer.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void flat_break(flat_file *file, const char *format, ...) {
    if (!file->broken) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(file->why.text, sizeof file->why.text, format, arguments);
        va_end(arguments);
        file->broken = true;
    }
}

bool flat_holds(flat_file *file, uint64_t start, uint64_t bytes) {
    const bool held = start <= file->bytes && bytes <= file->bytes - start;
    if (!held) {
        flat_break(file, "it refers to %" PRIu64 " bytes at byte %" PRIu64 ", but ends at byte %zu",
                   bytes, start, file->bytes);
    }
    return held;
}

static uint64_t read_unsigned(flat_file *file, size_t start, size_t bytes) {
    uint64_t value = 0;
    for (size_t i = flat_holds(file, start, bytes) ? bytes : 0; i-- > 0;) {
        value = value << 8 | file->data[start + i];
    }
    return value;
}

static int64_t read_signed(flat_file *file, size_t start, size_t bytes) {
    const uint64_t sign = (uint64_t)1 << (8 * bytes - 1);
    return (int64_t)((read_unsigned(file, start, bytes) ^ sign) - sign);
}

static float float_of(int64_t integer) {
    const uint32_t bits = (uint32_t)integer;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static size_t follow(flat_file *file, size_t reference) {
    const size_t distance = read_unsigned(file, reference, 4);
    if (distance == 0) {
        flat_break(file, "the offset at byte %zu is 0", reference);
    }
    return reference + distance;
}

static flat_table table_behind(flat_file *file, size_t reference) {
    const size_t start = follow(file, reference);
    const size_t vtable = start - (size_t)read_signed(file, start, 4);
    const size_t vtable_bytes = read_unsigned(file, vtable, 2);
    const size_t bytes = read_unsigned(file, vtable + 2, 2);
    if (vtable_bytes < 4 || vtable_bytes % 2 != 0) {
        flat_break(file, "the table at byte %zu has no valid layout", start);
    }
    if (!flat_holds(file, vtable, vtable_bytes) || !flat_holds(file, start, bytes) ||
        file->broken) {
        return (flat_table){.file = file};
    }
    return (flat_table){file, start, bytes, vtable, vtable_bytes / 2 - 2};
}

flat_table flat_root(flat_file *file) {
    return table_behind(file, 0);
}

/* 0 if the field is absent. */
static size_t field_start(flat_table table, size_t field, size_t bytes) {
    const size_t offset =
        field < table.field_count ? read_unsigned(table.file, table.vtable + 4 + 2 * field, 2) : 0;
    if (offset != 0 && offset + bytes > table.bytes) {
        flat_break(table.file, "a field lies outside the table at byte %zu", table.start);
        return 0;
    }
    return offset == 0 ? 0 : table.start + offset;
}

int64_t flat_integer(flat_table table, size_t field, size_t bytes, int64_t fallback) {
    const size_t start = field_start(table, field, bytes);
    return start == 0 ? fallback : read_signed(table.file, start, bytes);
}

float flat_float(flat_table table, size_t field) {
    return float_of(flat_integer(table, field, 4, 0));
}

flat_table flat_child(flat_table table, size_t field) {
    const size_t reference = field_start(table, field, 4);
    return reference == 0 ? (flat_table){.file = table.file} : table_behind(table.file, reference);
}

flat_vector flat_list(flat_table table, size_t field, size_t element_bytes) {
    flat_vector vector = {.file = table.file, .element_bytes = element_bytes};
    const size_t reference = field_start(table, field, 4);
    if (reference != 0) {
        const size_t header = follow(table.file, reference);
        const size_t count = read_unsigned(table.file, header, 4);
        if (flat_holds(table.file, header + 4, count * element_bytes)) {
            vector.start = header + 4;
            vector.count = count;
        }
    }
    return vector;
}

static bool has_index(flat_vector vector, size_t index) {
    if (index >= vector.count) {
        flat_break(vector.file, "it refers to entry %" PRId64 " of the %zu at byte %zu",
                   (int64_t)index, vector.count, vector.start);
    }
    return index < vector.count;
}

int64_t flat_integer_at(flat_vector vector, size_t index) {
    return has_index(vector, index)
               ? read_signed(vector.file, vector.start + index * vector.element_bytes,
                             vector.element_bytes)
               : 0;
}

float flat_float_at(flat_vector vector, size_t index) {
    return float_of(flat_integer_at(vector, index));
}

flat_table flat_table_at(flat_vector vector, size_t index) {
    return has_index(vector, index) ? table_behind(vector.file, vector.start + index * 4)
                                    : (flat_table){.file = vector.file};
}
