/* The things that can be said of one op's cases. */
#include "conform/groups/search.h"
#include <inttypes.h>
#include <string.h>

case_set set_new(const case_table *table) {
    return pool_alloc(table->memory, table->set_words, sizeof(uint64_t));
}

case_set set_union(const case_table *table, const uint64_t *a, const uint64_t *b) {
    case_set both = set_new(table);
    for (size_t i = 0; i < table->set_words; i++) {
        both[i] = a[i] | b[i];
    }
    return both;
}

size_t set_overlap(const case_table *table, const uint64_t *a, const uint64_t *b) {
    size_t count = 0;
    for (size_t i = 0; i < table->set_words; i++) {
        count += (size_t)__builtin_popcountll(a[i] & b[i]);
    }
    return count;
}

static void add_predicate(case_table *table, predicate made) {
    const size_t size = set_count(table, made.cases);
    bool fresh = size > 0 && size < table->sample_count;
    for (size_t i = 0; i < table->count && fresh; i++) {
        fresh = memcmp(table->predicates[i].cases, made.cases,
                       table->set_words * sizeof(uint64_t)) != 0;
    }
    if (fresh) {
        /* Each dtype has kernels of its own, so it is a likely condition. */
        made.surcharge -= strcmp(made.feature, "dtypes") == 0 ? 2 : 0;
        POOL_APPEND(table->memory, table->predicates, table->count, made);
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

static void add_entry(column *feature, size_t row, const call_feature *entry, pool *memory) {
    size_t known = 0;
    while (known < feature->class_count && feature->classes[known]->words != entry->words) {
        known++;
    }
    if (known == feature->class_count) {
        POOL_APPEND(memory, feature->classes, feature->class_count, entry);
    }
    feature->entries[row] = entry;
    feature->is_size |= feature->classes[known]->value != entry->value;
}

/* Returns their number. */
static size_t find_columns(const case_table *table, column **columns) {
    size_t count = 0;
    for (size_t row = 0; row < table->sample_count; row++) {
        for (size_t f = 0; f < table->samples[row]->feature_count; f++) {
            const call_feature *entry = &table->samples[row]->features[f];
            size_t known = 0;
            while (known < count && (*columns)[known].name != entry->name) {
                known++;
            }
            if (known == count) {
                const column added = {
                    entry->name,
                    .entries = pool_alloc(table->memory, table->sample_count, sizeof(void *))};
                POOL_APPEND(table->memory, *columns, count, added);
            }
            add_entry(&(*columns)[known], row, entry, table->memory);
        }
    }
    return count;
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

static void add_classes(case_table *table, const column *feature, bool negated) {
    for (size_t c = 0; c < feature->class_count; c++) {
        const char *words = feature->classes[c]->words;
        const predicate made = {feature->name,
                                negated ? negation(feature->name, words, table->memory) : words,
                                negated ? DERIVED_COST : 0, set_new(table)};
        for (size_t i = 0; i < table->sample_count; i++) {
            if (feature->entries[i] && (feature->entries[i]->words == words) != negated) {
                set_add(made.cases, i);
            }
        }
        add_predicate(table, made);
    }
}

/* Whether a size is odd, and whether it is past the reach of a block or a counter. */
static void add_size_predicates(case_table *table, const column *feature) {
    static const int64_t limits[] = {0, 1, 2, 4, 8, 16, 32, 64, 127, 255, 512, 32767, 65535};
    const char *name = feature->name;
    for (const int64_t *limit = limits; limit < limits + COUNT_OF(limits); limit++) {
        for (int above = 0; above < 2; above++) {
            const char *words =
                *limit == 0 ? pool_format(table->memory, "%s %s", above ? "odd" : "even", name)
                            : pool_format(table->memory, "%s %s %" PRId64, name,
                                          above ? ">" : "<=", *limit);
            const predicate made = {name, words, DERIVED_COST, set_new(table)};
            for (size_t i = 0; i < table->sample_count; i++) {
                const call_feature *entry = feature->entries[i];
                if (entry &&
                    (*limit == 0 ? entry->value % 2 != 0 : entry->value > *limit) == above) {
                    set_add(made.cases, i);
                }
            }
            add_predicate(table, made);
        }
    }
}

case_table tabulate(sample **samples, size_t count, pool *memory) {
    case_table table = {samples, count, count / 64 + 1, .memory = memory};
    table.predicates = pool_alloc(memory, 0, sizeof *table.predicates);
    table.passes = set_new(&table);
    table.failures = set_new(&table);
    for (size_t i = 0; i < count; i++) {
        set_add(samples[i]->failed ? table.failures : table.passes, i);
    }
    column *columns = NULL;
    const size_t column_count = find_columns(&table, &columns);
    /* Of predicates that say the same, the first stays: so the plainest come first. */
    for (size_t i = 0; i < column_count; i++) {
        add_classes(&table, &columns[i], false);
    }
    for (size_t i = 0; i < column_count; i++) {
        if (columns[i].is_size) {
            add_size_predicates(&table, &columns[i]);
        }
        add_classes(&table, &columns[i], true);
    }
    return table;
}
