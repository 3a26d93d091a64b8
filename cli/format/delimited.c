#include "format/literal.h"
#include "format/text_values.h"
#include <ctype.h>
#include <string.h>

void blank_comments(char *text) {
    for (char *at = text; (at = strchr(at, '/')) != NULL; at++) {
        const char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (at[1] == '*' && !close) {
            return;
        }
        const size_t length = close          ? (size_t)(close + 2 - at)
                              : at[1] == '/' ? strcspn(at, "\n")
                                             : 0;
        for (size_t i = 0; i < length; i++) {
            at[i] = at[i] == '\n' ? '\n' : ' ';
        }
    }
}

typedef struct table {
    node place;
    char separator; /* ',', ';' or ' ', once two values have been seen on one line */
    size_t rows;
    size_t columns;
    size_t heading_line; /* the last one, or 0 */
    size_t first_line;
    size_t odd_line; /* the first with another count than `columns`, or 0 */
    size_t odd_count;
    size_t ended_rows; /* without a comma at their end */
    bool last_ended;
} table;

/* The length of the field at `at`, with its quotes, which become spaces. */
static size_t cut_field(char *at, node *field) {
    const bool quoted = *at == '"';
    field->kind = NODE_WORD;
    field->text = at + quoted;
    field->length = strcspn(field->text, quoted ? "\"" : " \t,;");
    const bool closed = quoted && at[1 + field->length] == '"';
    if (closed) {
        at[0] = at[1 + field->length] = ' ';
    }
    return field->length + quoted + closed;
}

static bool is_heading(const char *line, pool *memory) {
    bool words = false;
    for (char *at = pool_string(memory, line); *(at += strspn(at, " \t,;")) != '\0';) {
        node field = {0};
        at += cut_field(at, &field);
        if (!isalpha((unsigned char)field.text[0]) || literal_is_value(&field)) {
            return false;
        }
        words = true;
    }
    return words;
}

static const char *separator_name(char separator) {
    return separator == ',' ? "commas" : separator == ';' ? "semicolons" : "spaces or tabs";
}

/* Counts a line's values, and leaves only spaces between them. */
static bool split_row(table *state, char *at, size_t *count, bool *continued, problem *why) {
    for (*count = 0;; ++*count) {
        char separator = ' ';
        size_t marks = 0;
        for (; *at != '\0' && strchr(" \t,;", *at); *at++ = ' ') {
            separator = *at == ',' || *at == ';' ? *at : separator;
            marks += *at == ',' || *at == ';';
        }
        if (*at == '\0') {
            *continued = separator == ',';
            return true;
        }
        if (marks > (*count > 0)) {
            return FAIL_IN(&state->place, why, "value %zu of this line is missing", *count + 1);
        }
        if (*count > 0 && state->separator && separator != state->separator) {
            return FAIL_IN(&state->place, why,
                           "values are separated both by %s and by %s. A number has a decimal "
                           "point, and no mark between thousands",
                           separator_name(state->separator), separator_name(separator));
        }
        state->separator = *count > 0 ? separator : state->separator;
        node field = state->place;
        at += cut_field(at, &field);
        double unused = 0;
        if (!literal_is_value(&field)) {
            return literal_double(&field, &unused, why); /* which says what is wrong with it */
        }
    }
}

static bool take_line(table *state, char *line, pool *memory, problem *why) {
    /* A spreadsheet's #N/A is a missing value, not a comment. */
    char *comment = strchr(line, '#');
    if (comment && !isupper((unsigned char)comment[1])) {
        memset(comment, ' ', strlen(comment));
    }
    if (state->rows == 0 && line[0] != '\0' && is_heading(line, memory)) {
        state->heading_line = state->place.line;
        memset(line, ' ', strlen(line));
    }
    size_t count = 0;
    bool continued = false;
    if (!split_row(state, line, &count, &continued, why)) {
        return false;
    }
    if (count == 0) {
        return true;
    }
    if (state->rows++ == 0) {
        state->columns = count;
        state->first_line = state->place.line;
    } else if (count != state->columns && state->odd_line == 0) {
        state->odd_line = state->place.line;
        state->odd_count = count;
    }
    state->ended_rows += !continued;
    state->last_ended = !continued;
    return true;
}

bool delimited_parse(text_values *values, bool any_rows, pool *memory, problem *why) {
    char *text = values->text;
    if (strchr("[{", text[strspn(text, " \t\n")]) && text[strspn(text, " \t\n")] != '\0') {
        for (char *at = text; (at = strpbrk(at, "{}")) != NULL;) {
            *at = *at == '{' ? '[' : ']';
        }
        values->list = text;
        return true;
    }
    table state = {.place = {.origin = values->origin}};
    for (char *rest = text; rest;) {
        state.place.line++;
        const bool taken = take_line(&state, strsep(&rest, "\n"), memory, why);
        if (rest) {
            rest[-1] = '\n';
        }
        if (!taken) {
            return false;
        }
    }
    if (state.rows == 0) {
        return FAIL(why, "%s holds no values", values->origin->name);
    }
    /* One long list that is wrapped has a comma at the end of each line. */
    if (state.odd_line != 0 && !any_rows && state.ended_rows > state.last_ended) {
        state.place.line = state.odd_line;
        return FAIL_IN(&state.place, why,
                       "this line has %zu values, and line %zu has %zu. To read them as one "
                       "list, give a `shape` beside `file`",
                       state.odd_count, state.first_line, state.columns);
    }
    if (state.heading_line > 0) {
        complain("note: %s is taken to have a heading up to line %zu", values->origin->name,
                 state.heading_line);
    }
    values->list = pool_format(memory, "[%s]", text);
    values->has_shape = !any_rows && state.odd_line == 0 && state.rows > 1 && state.columns > 1;
    values->shape = (karat_shape){2, {state.rows, state.columns}};
    return true;
}
