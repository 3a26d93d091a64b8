#include "format/json_write.h"
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The length of the UTF-8 character at `text`, or 0 if there is none. */
static size_t decode_character(const unsigned char *text, uint32_t *code) {
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = text[0];
    if (*code < 0x80) {
        return 1;
    }
    if (*code < 0xc0 || *code > 0xf4) {
        return 0;
    }
    const size_t length = 2 + (*code >= 0xe0) + (*code >= 0xf0);
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (text[i] & 0x3f);
    }
    const bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < lowest[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

/* JSON forbids only the first range. YAML refuses the others, or takes them for line ends. */
static bool needs_escape(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || code == 0x2028 || code == 0x2029 ||
           code == 0xfeff || code == 0xfffe || code == 0xffff;
}

void json_print_string(FILE *stream, const char *text) {
    static const char special[] = "\"\\\n\r\t";
    static const char letters[] = "\"\\nrt";
    fputc('"', stream);
    while (*text) {
        uint32_t code = 0;
        const size_t length = decode_character((const unsigned char *)text, &code);
        const char *found = strchr(special, *text);
        if (found) {
            fprintf(stream, "\\%c", letters[found - special]);
        } else if (length == 0 || needs_escape(code)) {
            fprintf(stream, "\\u%04x", length == 0 ? 0xfffd : code);
        } else {
            fwrite(text, 1, length, stream);
        }
        text += length == 0 ? 1 : length;
    }
    fputc('"', stream);
}
