#include "util/words.h"
#include <ctype.h>
#include <karat/base.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 40, MOST_LISTED = 16 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = strnlen(a, LONGEST_WORD);
    const size_t columns = strnlen(b, LONGEST_WORD);
    size_t table[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = KARAT_MIN(table[i - 1][j], table[i][j - 1]) + 1;
                best = KARAT_MIN(best, table[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = KARAT_MIN(best, table[i - 2][j - 2] + 1);
            }
            table[i][j] = best;
        }
    }
    return table[rows][columns];
}

/* Whether a user who typed `word` may well have meant `known`. */
static bool is_near(const char *word, const char *known) {
    const size_t length = strlen(word);
    return edit_distance(word, known) <= KARAT_MAX(length, strlen(known)) * 2 / 5 ||
           (length >= 3 && strcasestr(known, word) != NULL);
}

static const char *nearest(const char *word, const char *const *words, bool only_near) {
    const char *best = NULL;
    for (size_t i = 0; words[i] != NULL; i++) {
        if ((!only_near || is_near(word, words[i])) &&
            (best == NULL || edit_distance(word, words[i]) < edit_distance(word, best))) {
            best = words[i];
        }
    }
    return best;
}

bool word_find(const char *what, const char *word, const char *const *words, size_t *index,
               problem *why) {
    size_t count = 0;
    for (; words[count] != NULL; count++) {
        if (strcasecmp(word, words[count]) == 0) {
            *index = count;
            return true;
        }
    }
    problem_set(why, "unknown %s \"%.100s\"", what, word);
    const char *meant = nearest(word, words, true);
    if (meant != NULL) {
        return FAIL(why, "%s; did you mean \"%s\"?", why->text, meant);
    }
    if (count == 0) {
        return FAIL(why, "%s; none is taken here", why->text);
    }
    if (count > MOST_LISTED) {
        return FAIL(why, "%s; the nearest is \"%s\"", why->text, nearest(word, words, false));
    }
    for (size_t i = 0; i < count; i++) {
        problem_set(why, "%s%s%s", why->text, i == 0 ? "; expected one of: " : ", ", words[i]);
    }
    return false;
}

const char *without_digits(const char *text, pool *memory) {
    char *kept = pool_alloc(memory, strlen(text) + 1, 1);
    for (char *to = kept; *text != '\0'; text++) {
        if (!isdigit((unsigned char)*text)) {
            *to++ = *text;
        }
    }
    return kept;
}

const char *shell_word(const char *text, pool *memory) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@%";
    if (text[0] != '\0' && text[strspn(text, plain)] == '\0') {
        return text;
    }
    string_list parts = {0};
    for (char *rest = pool_string(memory, text); rest != NULL;) {
        list_append(&parts, memory, strsep(&rest, "'"));
    }
    return pool_format(memory, "'%s'", list_join(&parts, "'\\''", memory));
}
