#include "cmd/commands.h"
#include "format/param.h"
#include "util/options.h"
#include "util/words.h"
#include <stdio.h>
#include <string.h>

static const char *const family_titles[FAMILY_COUNT] = {
    [FAMILY_WHERE] = "Selection",
    [FAMILY_BINARY] = "Arithmetic",
    [FAMILY_COMPARISON] = "Comparisons",
    [FAMILY_UNARY] = "Functions of one input",
    [FAMILY_LINEAR] = "Dense layers and convolutions",
    [FAMILY_POOL] = "Pooling",
    [FAMILY_SOFTMAX] = "Softmax",
    [FAMILY_LOSS] = "Loss",
    [FAMILY_REDUCE] = "Reductions",
    [FAMILY_LAYOUT] = "Layout",
    [FAMILY_NORM] = "Norms",
    [FAMILY_EXTREMA] = "Extrema",
    [FAMILY_ACCUMULATE] = "Running sums",
    [FAMILY_RESIZE] = "Resizing",
    [FAMILY_INDEXING] = "Indexing",
    [FAMILY_MATMUL] = "Matrix products",
    [FAMILY_LSTM] = "LSTM",
    [FAMILY_SVDF] = "SVDF",
};

static const char page_opening[] =
    "# Ops\n\n"
    "`karat ops --markdown` prints this page from the op table, and `karat ops OP` one entry.\n"
    "[formats.md](formats.md) shows how to write a spec, and [rounding.md](rounding.md) gives the\n"
    "arithmetic of the fixed-point forms.\n\n"
    "- An op that is computed in float32 takes any mix of float and quantized tensors. It decodes\n"
    "  them, computes, and encodes the result: divide by the scale, round half away from zero, "
    "add\n"
    "  the zero point and saturate. NaN becomes the zero point. 16-bit floats round to nearest "
    "even.\n"
    "- An op with a fixed-point form takes it when the output and all inputs but the bias are\n"
    "  quantized `int8`, `uint8` or `int16`. An integer bias without a scale has the scale of x "
    "times\n"
    "  that of the weights.\n"
    "- Element-wise ops broadcast as NumPy does. Arithmetic on unquantized integers wraps.\n"
    "- A negative axis counts from the end.\n";

static const char *inputs_text(const op_def *op, pool *memory) {
    const char *text = op->inputs[0] ? op->inputs[0] : "x0, x1, ...";
    for (size_t i = 1; op->inputs[i]; i++) {
        text = pool_format(memory, "%s, %s%s", text, op->inputs[i],
                           i < op->required_inputs ? "" : " (optional)");
    }
    return text;
}

/* With its lists in quotes, because zsh takes them for patterns. What has quotes comes last. */
static const char *example_text(const op_def *op, pool *memory) {
    const char *text = pool_format(memory, "karat run %s", op->name);
    for (char *rest = pool_string(memory, op->example); rest;) {
        if (rest[strcspn(rest, " '")] == '\'') {
            return pool_format(memory, "%s %s", text, rest);
        }
        text = pool_format(memory, "%s %s", text, shell_word(strsep(&rest, " "), memory));
    }
    return text;
}

static void print_op(const op_def *op, pool *memory) {
    printf("%s: %s\n\ninputs: %s\ndtypes: %s\nparams:%s\n", op->name, op->summary,
           inputs_text(op, memory), op->dtypes, op->params[0] ? "" : " none");
    for (size_t i = 0; op->params[i]; i++) {
        const op_param *param = op->params[i];
        printf("  %-18s %s (%s%s)\n  %-18s %s\n", param->name, param_syntax(param, memory),
               param->fallback ? "default: " : "required", param->fallback ? param->fallback : "",
               "", param->help);
    }
    printf("\nexample:\n  %s\n", example_text(op, memory));
}

/* The table's own words are plain text: only these characters would turn into markup. */
static const char *markdown_text(const char *text, pool *memory) {
    char *escaped = pool_alloc(memory, strlen(text) + 1, 2);
    for (char *at = escaped; *text; text++) {
        if (strchr("*|<", *text)) {
            *at++ = '\\';
        }
        *at++ = *text;
    }
    return escaped;
}

static void print_op_section(const op_def *op, pool *memory) {
    printf("\n### %s\n\n%s\n\n- Inputs: %s\n- Dtypes: %s\n", op->name,
           markdown_text(op->summary, memory), inputs_text(op, memory), op->dtypes);
    if (op->params[0]) {
        printf("\n| param | takes | default | meaning |\n| --- | --- | --- | --- |\n");
    }
    for (size_t i = 0; op->params[i]; i++) {
        const op_param *param = op->params[i];
        printf("| `%s` | %s | %s | %s |\n", param->name, param_syntax(param, memory),
               param->fallback ? param->fallback : "required", markdown_text(param->help, memory));
    }
    printf("\n```sh\n%s\n```\n", example_text(op, memory));
}

static void print_all(bool markdown, pool *memory) {
    fputs(markdown ? page_opening : "", stdout);
    for (size_t family = 0; family < COUNT_OF(family_titles); family++) {
        if (markdown) {
            printf("\n## %s\n", family_titles[family]);
        }
        for (op_id id = 0; id < OP_COUNT; id++) {
            const op_def *op = op_of(id);
            if (op->family == family && markdown) {
                print_op_section(op, memory);
            } else if (op->family == family) {
                printf("%-17s %s\n", op->name, op->summary);
            }
        }
    }
}

static bool describe(int argc, char **argv, pool *memory, problem *why) {
    bool markdown = false;
    const option options[] = {{"--markdown", .flag = &markdown}};
    string_list names = {0};
    op_id id = 0;
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &names, why)) {
        return false;
    }
    if (names.count == 0) {
        print_all(markdown, memory);
        return true;
    }
    if (names.count > 1) {
        return FAIL(why, "ops takes one op at most");
    }
    if (!op_find(names.items[0], &id, why)) {
        return false;
    }
    (markdown ? print_op_section : print_op)(op_of(id), memory);
    return true;
}

static int ops_main(int argc, char **argv, pool *memory) {
    problem why;
    return describe(argc, argv, memory, &why) ? EXIT_PASSED : refuse(&why);
}

const command command_ops = {
    .name = "ops",
    .summary = "list the ops, or describe one",
    .help = "usage: karat ops [OP] [--markdown]\n\n"
            "Lists the ops, or gives one op's inputs, params, dtypes and an example.\n\n"
            "options:\n"
            "  --markdown  print the manual's page instead\n\n"
            "examples:\n"
            "  karat ops\n"
            "  karat ops conv2d\n",
    .main = ops_main,
};
