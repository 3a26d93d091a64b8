#include "util/options.h"
#include "util/overwrite.h"
#include "util/words.h"
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool parse_count(const char *text, uint64_t *count) {
    static const char units[] = "KMG";
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    const char *unit = *end == '\0' ? NULL : strchr(units, toupper((unsigned char)*end));
    if (unit != NULL) {
        end++;
        end += strcasecmp(end, "B") == 0 || strcasecmp(end, "iB") == 0 ? strlen(end) : 0;
        if (__builtin_mul_overflow(value, (uint64_t)1024 << (10 * (unit - units)), &value)) {
            return false;
        }
    }
    *count = value;
    return isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0;
}

static bool store(const option *wanted, const char *value, pool *memory, problem *why) {
    if (wanted->flag != NULL) {
        *wanted->flag = true;
        return value == NULL || FAIL(why, "%s takes no value", wanted->name);
    }
    const char **text = wanted->report != NULL ? wanted->report : wanted->text;
    if (value == NULL || (text != NULL && value[0] == '\0')) {
        return FAIL(why, "%s needs a value", wanted->name);
    }
    if (text != NULL) {
        *text = value;
        return text == wanted->text || report_remove_earlier(value, why) ||
               FAIL_AT(why, "%s", wanted->name);
    }
    if (wanted->list != NULL) {
        list_append(wanted->list, memory, value);
        return true;
    }
    if (wanted->count != NULL) {
        return parse_count(value, wanted->count) ||
               FAIL(why, "%s needs a whole number, not \"%s\"", wanted->name, value);
    }
    char *end = NULL;
    *wanted->number = strtod(value, &end);
    return (end != value && *end == '\0' && isfinite(*wanted->number) && *wanted->number >= 0) ||
           FAIL(why, "%s needs a number that is not negative, not \"%s\"", wanted->name, value);
}

/* Sets `*value` to what is joined to the option, or NULL. */
static bool find(const char *word, const option *options, size_t option_count, pool *memory,
                 size_t *index, const char **value, problem *why) {
    const char **names = pool_alloc(memory, option_count + 1, sizeof *names);
    for (size_t i = 0; i < option_count; i++) {
        if (word[1] == options[i].letter) {
            *index = i;
            *value = word[2] == '\0' ? NULL : word + 2;
            return true;
        }
        names[i] = options[i].name;
    }
    const size_t length = strcspn(word, "=");
    *value = word[length] == '=' ? word + length + 1 : NULL;
    return word_find("option", pool_copy(memory, word, length), names, index, why);
}

/* "-" is stdin and "-1.5" a tensor. */
static bool is_option(const char *word) {
    return word[0] == '-' && (word[1] == '-' || isalpha((unsigned char)word[1]));
}

static bool reports_are_apart(const option *options, size_t count, problem *why) {
    for (const option *a = options; a < options + count; a++) {
        for (const option *b = options; a->report != NULL && *a->report != NULL && b < a; b++) {
            if (b->report != NULL && *b->report != NULL && strcmp(*a->report, *b->report) == 0) {
                return FAIL(why, "%s and %s both name %s", b->name, a->name, *a->report);
            }
        }
    }
    return true;
}

/* It goes on after a mistake, so that a mistyped command leaves no earlier report either. */
bool options_parse(int argc, char **argv, const option *options, size_t option_count, pool *memory,
                   string_list *operands, problem *why) {
    inputs_protect();
    *operands = (string_list){0};
    bool only_operands = false;
    bool parsed = true;
    for (int i = 0; i < argc; i++) {
        if (only_operands || !is_option(argv[i])) {
            list_append(operands, memory, argv[i]);
            continue;
        }
        only_operands = strcmp(argv[i], "--") == 0;
        if (only_operands) {
            continue;
        }
        problem later;
        problem *mistake = parsed ? why : &later;
        size_t index = 0;
        const char *value = NULL;
        const bool known = find(argv[i], options, option_count, memory, &index, &value, mistake);
        if (known && value == NULL && options[index].flag == NULL && i + 1 < argc) {
            value = argv[++i];
        }
        parsed = known && store(&options[index], value, memory, mistake) && parsed;
    }
    return parsed && reports_are_apart(options, option_count, why);
}
