#include "util/problem.h"
#include "util/utf8.h"
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void problem_set(problem *why, const char *format, ...) {
    problem made; /* an argument may be the old text */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    memcpy(why->text, made.text, strlen(made.text) + 1);
}

void problem_prefix(problem *why, const char *format, ...) {
    char place[sizeof why->text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    problem_set(why, "%s: %s", place, why->text);
}

/* The controls of ASCII and Latin-1, Unicode's line ends, and what turns text right to left. */
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

void print_line(FILE *stream, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const bool made = vasprintf(&text, format, arguments) >= 0;
    va_end(arguments);
    flockfile(stream);
    for (const char *at = made ? text : "out of memory"; *at != '\0';) {
        uint32_t code = 0;
        const size_t length = utf8_decode(at, &code);
        if (length > 0 && !is_control(code)) {
            fwrite(at, 1, length, stream);
        } else if (*at == '\n') {
            fputs("\\n", stream);
        } else {
            fprintf(stream, length > 1 ? "\\u%04x" : "\\x%02x",
                    length > 1 ? code : (unsigned char)*at);
        }
        at += length > 0 ? length : 1;
    }
    fputc('\n', stream);
    funlockfile(stream);
    free(made ? text : NULL);
}

int refuse(const problem *why) {
    complain("%s", why->text);
    return EXIT_BAD_INPUT;
}
