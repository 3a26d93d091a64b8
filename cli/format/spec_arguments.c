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

/* Counts the matches and keeps the first, or else the one whose whole name is the filter. */
static size_t pick(suite *cases, const char *filter, pool *memory, test_case *kept, bool *sound,
                   problem *why) {
    size_t count = 0;
    for (bool decided = false; !decided;) {
        SCOPED pool scratch = {0};
        test_case next;
        problem flaw;
        const suite_step step = suite_next(cases, &scratch, &next, &flaw);
        if (step == SUITE_END) {
            return count;
        }
        decided =
            filter ? strcmp(next.name, filter) == 0 : step == SUITE_MALFORMED && !next.call.op;
        if (count++ == 0 || decided) {
            *kept = next;
            *sound = step == SUITE_CASE || FAIL(why, "%s", flaw.text);
            pool_adopt(memory, &scratch);
        }
    }
    return 1;
}

static bool case_from_spec(const char *path, const char *filter, const spec_overrides *overrides,
                           pool *memory, test_case *made, problem *why) {
    const suite_selection selection = {{&filter, filter != NULL}, .overrides = *overrides};
    suite *cases = NULL;
    if (!suite_open(&(string_list){&path, 1}, &selection, &cases, why)) {
        return false;
    }
    bool sound = false;
    const size_t count = pick(cases, filter, memory, made, &sound, why);
    suite_close(cases);
    if (count == 0) {
        return filter ? FAIL(why, "no case in %s matches \"%s\"", path, filter)
                      : FAIL(why, "%s holds no case", path);
    }
    return count == 1 ? sound
                      : FAIL(why, "%s holds %zu %scases: pick one with --filter, such as \"%s\"",
                             path, count, filter ? "matching " : "", made->name);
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
