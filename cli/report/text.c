#include "oracle/oracle.h"
#include "report/report.h"
#include "util/utf8.h"
#include <inttypes.h>
#include <string.h>

const char *failure_details(const test_case *subject, const verdict *result, const char *again,
                            pool *memory) {
    const char *where = "";
    if (result->compared) {
        const karat_tensor *got = &result->outcome.output;
        const comparison *difference = &result->difference;
        int64_t accumulator = 0;
        const char *behind = oracle_accumulator(&subject->call, difference->first, &accumulator)
                                 ? pool_format(memory, " (accumulator %" PRId64 ")", accumulator)
                                 : "";
        where =
            pool_format(memory, "  first at %s%s\n  worst at %s\n",
                        difference_text(got, &subject->expect, difference->first, memory), behind,
                        difference_text(got, &subject->expect, difference->worst, memory));
    }
    const char *evidence = result->diagnosis.evidence;
    return pool_format(memory, "%s  cause: %s%s%s\n  again: %s\n", where, result->diagnosis.cause,
                       evidence[0] != '\0' ? ". " : "", evidence, again);
}

const char *entry_op(const report_entry *entry) {
    return entry->subject->call.op != NULL ? entry->subject->call.op->name : "";
}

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

void print_terminal_text(FILE *stream, const char *text) {
    for (const char *at = text; *at != '\0'; at++) {
        const bool control =
            ((unsigned char)*at < 0x20 && *at != '\n' && *at != '\t') || *at == 0x7f;
        fputc(control ? '?' : *at, stream);
    }
}
