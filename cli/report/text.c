#include "oracle/oracle.h"
#include "report/report.h"
#include <inttypes.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>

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
static bool is_markup_character(wchar_t c) {
    return c == '\t' || c == '\n' || c == '\r' || (c >= 0x20 && c <= 0xd7ff) ||
           (c >= 0xe000 && c <= 0xfffd) || (c >= 0x10000 && c <= 0x10ffff);
}

void print_markup_text(FILE *stream, const char *text) {
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    const locale_t before = uselocale(utf8);
    for (size_t left = strlen(text); left > 0;) {
        mbstate_t state = {0};
        wchar_t c = 0;
        size_t length = mbrtowc(&c, text, left, &state);
        if (length > left || !is_markup_character(c)) {
            fputs("\xef\xbf\xbd", stream);
            length = length > left ? 1 : length;
        } else if (c < 0x80 && strchr("<>&\"'\t\n\r", c) != NULL) {
            fprintf(stream, "&#%d;", (int)c);
        } else {
            fwrite(text, 1, length, stream);
        }
        text += length;
        left -= length;
    }
    uselocale(before);
    if (utf8 != (locale_t)0) {
        freelocale(utf8);
    }
}

void print_terminal_text(FILE *stream, const char *text) {
    for (const char *at = text; *at != '\0'; at++) {
        const bool control =
            ((unsigned char)*at < 0x20 && *at != '\n' && *at != '\t') || *at == 0x7f;
        fputc(control ? '?' : *at, stream);
    }
}
