#include "conform/groups/terms.h"
#include <inttypes.h>
#include <string.h>

case_set set_new(const term_table *table, pool *memory) {
    return pool_alloc(memory, table->set_words, sizeof(uint64_t));
}

void set_unite(const term_table *table, case_set set, const uint64_t *added) {
    for (size_t i = 0; i < table->set_words; i++) {
        set[i] |= added[i];
    }
}

size_t set_overlap(const term_table *table, const uint64_t *a, const uint64_t *b) {
    size_t count = 0;
    for (size_t i = 0; i < table->set_words; i++) {
        count += (size_t)__builtin_popcountll(a[i] & b[i]);
    }
    return count;
}

static void add_term(term_table *table, term made, pool *memory) {
    const size_t size = set_overlap(table, made.cases, made.cases);
    bool fresh = size > 0 && size < table->sample_count;
    for (size_t i = 0; i < table->count && fresh; i++) {
        fresh = memcmp(table->terms[i].cases, made.cases, table->set_words * sizeof(uint64_t)) != 0;
    }
    if (fresh) {
        made.is_dtype = strcmp(made.feature, "dtypes") == 0;
        POOL_APPEND(memory, table->terms, table->count, made);
    }
}

/* One feature in each case: NULL where it does not apply. */
typedef struct column {
    const char *name;
    const call_feature **entries;
    const call_feature **classes; /* the first case's of each */
    size_t class_count;
    bool is_size; /* its value varies within a class */
} column;

static column column_of(const term_table *table, const char *name, pool *memory) {
    column made = {.name = name,
                   .entries = pool_alloc(memory, table->sample_count, sizeof(void *))};
    for (size_t i = 0; i < table->sample_count; i++) {
        const sample *row = table->samples[i];
        for (const call_feature *entry = row->features; entry < row->features + row->feature_count;
             entry++) {
            made.entries[i] = strcmp(entry->name, name) == 0 ? entry : made.entries[i];
        }
        size_t known = 0;
        while (made.entries[i] && known < made.class_count &&
               made.classes[known]->words != made.entries[i]->words) {
            known++;
        }
        if (made.entries[i] && known == made.class_count) {
            POOL_APPEND(memory, made.classes, made.class_count, made.entries[i]);
        }
        made.is_size = made.is_size ||
                       (made.entries[i] && made.classes[known]->value != made.entries[i]->value);
    }
    return made;
}

/* "padding" for "no padding", "groups != 1", "stride not 1", "anything but a 1x1 window". */
static const char *negation(const char *name, const char *words, pool *memory) {
    const char *equals = strstr(words, " = ");
    const size_t length = strlen(name);
    if (strncmp(words, "no ", 3) == 0) {
        return words + 3;
    }
    if (equals != NULL) {
        return pool_format(memory, "%.*s !%s", (int)(equals - words), words, equals + 1);
    }
    return strncmp(words, name, length) == 0 && words[length] == ' '
               ? pool_format(memory, "%s not%s", name, words + length)
               : pool_format(memory, "anything but %s", words);
}

static void add_classes(term_table *table, const column *feature, bool negated, pool *memory) {
    for (size_t c = 0; c < feature->class_count; c++) {
        const char *words = feature->classes[c]->words;
        const term made = {feature->name, negated ? negation(feature->name, words, memory) : words,
                           !negated, .cases = set_new(table, memory)};
        for (size_t i = 0; i < table->sample_count; i++) {
            if (feature->entries[i] && (feature->entries[i]->words == words) != negated) {
                set_add(made.cases, i);
            }
        }
        add_term(table, made, memory);
    }
}

/* Whether a size is odd, and whether it is past the reach of a block or a counter. */
static void add_size_terms(term_table *table, const column *feature, pool *memory) {
    static const int64_t limits[] = {0, 1, 2, 4, 8, 16, 32, 64, 127, 255, 512, 32767, 65535};
    for (size_t k = 0; k < COUNT_OF(limits); k++) {
        const char *name = feature->name;
        const term sides[] = {
            {name,
             k == 0 ? pool_format(memory, "even %s", name)
                    : pool_format(memory, "%s <= %" PRId64, name, limits[k]),
             false, .cases = set_new(table, memory)},
            {name,
             k == 0 ? pool_format(memory, "odd %s", name)
                    : pool_format(memory, "%s > %" PRId64, name, limits[k]),
             false, .cases = set_new(table, memory)},
        };
        for (size_t i = 0; i < table->sample_count; i++) {
            const call_feature *entry = feature->entries[i];
            if (entry != NULL) {
                set_add(sides[k == 0 ? entry->value % 2 != 0 : entry->value > limits[k]].cases, i);
            }
        }
        add_term(table, sides[0], memory);
        add_term(table, sides[1], memory);
    }
}

term_table tabulate(sample **samples, size_t count, pool *memory) {
    term_table table = {samples, count, .set_words = count / 64 + 1};
    table.terms = pool_alloc(memory, 0, sizeof *table.terms);
    table.passes = set_new(&table, memory);
    name_map seen = {0};
    column *columns = NULL;
    size_t column_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!samples[i]->failed) {
            set_add(table.passes, i);
        }
        for (size_t f = 0; f < samples[i]->feature_count; f++) {
            const char *name = samples[i]->features[f].name;
            if (name_map_put(&seen, name, name, memory) == NULL) {
                POOL_APPEND(memory, columns, column_count, column_of(&table, name, memory));
            }
        }
    }
    /* Of terms that say the same, the first stays: so the plainest come first. */
    for (size_t i = 0; i < column_count; i++) {
        add_classes(&table, &columns[i], false, memory);
    }
    for (size_t i = 0; i < column_count; i++) {
        if (columns[i].is_size) {
            add_size_terms(&table, &columns[i], memory);
        }
        add_classes(&table, &columns[i], true, memory);
    }
    return table;
}
