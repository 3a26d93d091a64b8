#include "report/known_failures.h"
#include "format/input_limits.h"
#include "util/file.h"
#include <fnmatch.h>
#include <string.h>

typedef struct known_entry {
    const char *pattern;
    size_t line;
    size_t cases[VERDICT_MALFORMED + 1];
} known_entry;

/* A default name has a # in it, so a comment starts its line or follows a space. */
static const char *entry_text(char *line) {
    line += strspn(line, " \t");
    size_t length = 0;
    for (size_t i = 0; line[i] != '\0' && (line[i] != '#' || (i > 0 && i == length)); i++) {
        length = strchr(" \t\r", line[i]) ? length : i + 1;
    }
    line[length] = '\0';
    return line;
}

bool known_failures_read(known_failures *known, pool *memory, problem *why) {
    const char *path = known->path;
    char *text = NULL;
    size_t length = 0;
    if (path == NULL) {
        return true;
    }
    if (!file_read(path, MAX_TEXT_BYTES, memory, &text, &length, why)) {
        return false;
    }
    if (strlen(text) != length) {
        return FAIL(why, "%s is not UTF-8 text: it is binary, or saved as UTF-16", path);
    }
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    const char *line_end = strchr(text, '\n') != NULL ? "\n" : "\r";
    for (size_t line = 1; text != NULL; line++) {
        const known_entry entry = {entry_text(strsep(&text, line_end)), .line = line};
        if (entry.pattern[0] != '\0') {
            POOL_APPEND(memory, known->entries, known->count, entry);
        }
    }
    return true;
}

bool known_failures_note(known_failures *known, const char *name, verdict_status status) {
    bool listed = false;
    for (size_t i = 0; i < known->count; i++) {
        known_entry *entry = &known->entries[i];
        if (strcmp(entry->pattern, name) == 0 || fnmatch(entry->pattern, name, 0) == 0) {
            entry->cases[status]++;
            listed = true;
        }
    }
    return listed && status == VERDICT_FAILED;
}

void known_failures_review(const known_failures *known, bool whole, pool *memory,
                           string_list *findings) {
    for (size_t i = 0; i < known->count; i++) {
        const known_entry *entry = &known->entries[i];
        const size_t *cases = entry->cases;
        if (cases[VERDICT_FAILED] + cases[VERDICT_MALFORMED] > 0) {
            continue;
        }
        if (cases[VERDICT_PASSED] > 0) {
            list_add(findings, memory, "%s:%zu: %s is listed as failing, but now passes.",
                     known->path, entry->line, entry->pattern);
        } else if (whole && cases[VERDICT_SKIPPED] == 0) {
            list_add(findings, memory, "%s:%zu: %s is listed as failing, but names no case.",
                     known->path, entry->line, entry->pattern);
        }
    }
}
