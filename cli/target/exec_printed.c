#include "target/exec_printed.h"
#include <karat/base.h>
#include <string.h>
#include <unistd.h>

enum { SEARCHED_BYTES = 16384, QUOTED_BYTES = 400 };

/* Lines that say more than the end of the output does, the most specific first. */
static const struct {
    const char *start;
    const char *cause;
} verdicts[] = {
    {"SUMMARY: AddressSanitizer: heap-", "memory"},
    {"SUMMARY: AddressSanitizer: stack-buffer-", "memory"},
    {"SUMMARY: AddressSanitizer: dynamic-stack-buffer-", "memory"},
    {"SUMMARY: AddressSanitizer: global-buffer-", "memory"},
    {"SUMMARY: AddressSanitizer: ", NULL},
    {"*** stack smashing detected ***", "memory"},
    {"*** buffer overflow detected ***", "memory"},
};

static const char *quote(const char *lead, const char *text, size_t length, pool *memory) {
    char *line = pool_copy(memory, text, length);
    for (size_t i = 0; i < length; i++) {
        line[i] = (unsigned char)line[i] < ' ' ? ' ' : line[i];
    }
    while (length > 0 && line[length - 1] == ' ') {
        length--;
    }
    return length == 0 ? "" : pool_format(memory, "; it printed: %s%.*s", lead, (int)length, line);
}

last_words read_last_words(int printed, pool *memory) {
    char *text = pool_alloc(memory, SEARCHED_BYTES + 1, 1);
    const off_t size = lseek(printed, 0, SEEK_END);
    const ssize_t got =
        pread(printed, text, SEARCHED_BYTES, size > SEARCHED_BYTES ? size - SEARCHED_BYTES : 0);
    const size_t length = got > 0 ? (size_t)got : 0;
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        const char *line = memmem(text, length, verdicts[i].start, strlen(verdicts[i].start));
        if (line != NULL) {
            const size_t kept = KARAT_MIN(strcspn(line, "\n"), (size_t)QUOTED_BYTES);
            return (last_words){quote("", line, kept, memory), verdicts[i].cause};
        }
    }
    const size_t cut = length > QUOTED_BYTES ? length - QUOTED_BYTES : 0;
    return (last_words){quote(cut > 0 ? "..." : "", text + cut, length - cut, memory), NULL};
}
