#include "format/spec.h"
#include "format/spec_decode.h"
#include <string.h>
#include <unistd.h>

bool names_spec(const char *word) {
    op_id id = 0;
    problem ignored;
    return strcmp(word, "-") == 0 || strpbrk(word, "./") ||
           (access(word, F_OK) == 0 && !op_find(word, &id, &ignored));
}

static bool case_from_op(const char *op, const spec_overrides *overrides, pool *memory,
                         test_case *made, problem *why) {
    static const origin command_line = {0};
    const node key = {NODE_STRING, &command_line, .text = "op", .length = 2};
    const node value = {NODE_STRING, &command_line, .text = op, .length = strlen(op)};
    map_entry entry = {&key, &value};
    const node root = {NODE_MAP, &command_line, .entries = &entry, .count = 1};
    memset(made, 0, sizeof *made);
    if (!spec_decode(&root, overrides, memory, made, why)) {
        return false;
    }
    made->name = made->call.op->name;
    return true;
}

/* A document that may be the one to run. */
typedef struct candidate {
    pool memory;
    const node *root;
    test_case heading;
    suite_step step;
    problem why;
} candidate;

/* Counts the matches and keeps the first, or else the one whose whole name is the filter. */
static size_t pick(suite *cases, const char *filter, candidate *kept, candidate *next) {
    size_t count = 0;
    while ((next->step = suite_next_document(cases, &next->memory, &next->root, &next->heading,
                                             &next->why)) != SUITE_END) {
        const bool exact = filter && strcmp(next->heading.name, filter) == 0;
        const bool hides_error = !filter && next->step == SUITE_MALFORMED;
        if (count++ == 0 || exact || hides_error) {
            pool_free(&kept->memory);
            *kept = *next;
            next->memory = (pool){0};
        }
        if (exact || hides_error) {
            return 1;
        }
    }
    return count;
}

static bool take_only(const char *path, const char *filter, size_t count, const candidate *kept,
                      problem *why) {
    if (count == 0) {
        return filter ? FAIL(why, "no case in %s matches \"%s\"", path, filter)
                      : FAIL(why, "%s holds no case", path);
    }
    if (count > 1) {
        return FAIL(why, "%s holds %zu %scases: pick one with --filter, such as \"%s\"", path,
                    count, filter ? "matching " : "", kept->heading.name);
    }
    return kept->step == SUITE_CASE || FAIL(why, "%s", kept->why.text);
}

static bool case_from_spec(const char *path, const char *filter, const spec_overrides *overrides,
                           pool *memory, test_case *made, problem *why) {
    const string_list paths = {&path, 1};
    const suite_selection selection = {.filters = {&filter, filter != NULL}};
    suite *cases = NULL;
    if (!suite_open(&paths, &selection, &cases, why)) {
        return false;
    }
    candidate kept = {0};
    candidate next = {0};
    bool read = take_only(path, filter, pick(cases, filter, &kept, &next), &kept, why);
    if (read) {
        *made = kept.heading;
        made->name = pool_string(memory, made->name);
        made->path = pool_string(memory, made->path);
        read = spec_decode(kept.root, overrides, memory, made, why);
    }
    pool_free(&kept.memory);
    pool_free(&next.memory);
    suite_close(cases);
    return read;
}

bool case_from_arguments(const string_list *operands, const string_list *params, const char *output,
                         const char *filter, pool *memory, test_case *made, problem *why) {
    if (operands->count == 0) {
        return FAIL(why, "name a spec or an op");
    }
    const char *first = operands->items[0];
    const spec_overrides overrides = {
        .inputs = {operands->items + 1, operands->count - 1},
        .params = params ? *params : (string_list){0},
        .output = output,
    };
    if (names_spec(first)) {
        return case_from_spec(first, filter, &overrides, memory, made, why);
    }
    return filter ? FAIL(why, "--filter picks a case from a spec, and \"%s\" is none", first)
                  : case_from_op(first, &overrides, memory, made, why);
}
