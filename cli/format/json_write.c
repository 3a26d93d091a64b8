#include "format/json_write.h"
#include "util/utf8.h"
#include <stdbool.h>
#include <string.h>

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
        const size_t length = utf8_decode(text, &code);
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
