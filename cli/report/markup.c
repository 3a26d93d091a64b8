#include "report/report.h"
#include "util/utf8.h"
#include <string.h>

/* What XML 1.0 calls a Char. */
static bool is_markup_character(uint32_t c) {
    return c == '\t' || c == '\n' || c == '\r' || (c >= 0x20 && c <= 0xd7ff) ||
           (c >= 0xe000 && c <= 0xfffd) || (c >= 0x10000 && c <= 0x10ffff);
}

void print_markup_text(FILE *stream, const char *text) {
    while (*text != '\0') {
        uint32_t code = 0;
        const size_t length = utf8_decode(text, &code);
        if (length == 0 || !is_markup_character(code)) {
            fputs("\xef\xbf\xbd", stream);
        } else if (strchr("<>&\"'\t\n\r", *text) != NULL) {
            fprintf(stream, "&#%d;", *text);
        } else {
            fwrite(text, 1, length, stream);
        }
        text += length == 0 ? 1 : length;
    }
}
