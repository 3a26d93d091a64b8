/* The adapters' main: PROGRAM {dir} {out_bin}. Like a user's program, it links nothing of Karat. */
#include "layer.h"
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* XNNPACK reads past the end of its inputs. The zeros there also end a text. */
enum { SLACK_BYTES = 64 };

static void *allocate(size_t bytes) {
    void *block = calloc(bytes + SLACK_BYTES, 1);
    if (block == NULL) {
        err(EXIT_FAILURE, "%zu bytes", bytes);
    }
    return block;
}

static void *read_file(const char *folder, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    const long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0 || fseek(file, 0, SEEK_SET) != 0) {
        err(EXIT_FAILURE, "%s", path);
    }
    void *data = allocate((size_t)size);
    if (fread(data, 1, (size_t)size, file) != (size_t)size || fclose(file) != 0) {
        err(EXIT_FAILURE, "%s", path);
    }
    return data;
}

/* What follows these words on the line that starts with them, or NULL. */
static const char *after(const char *params, const char *words) {
    const size_t length = strlen(words);
    for (const char *line = params; *line != '\0'; line += strcspn(line, "\n") + 1) {
        if (strncmp(line, words, length) == 0 && (line[length] == ' ' || line[length] == '\n')) {
            return line + length;
        }
    }
    return NULL;
}

static int32_t integer(const char *params, const char *name, int32_t absent) {
    const char *text = after(params, name);
    return text != NULL ? (int32_t)strtol(text, NULL, 10) : absent;
}

static uint32_t size_of(const char *params, const char *stem, const char *end, int32_t absent) {
    char name[64];
    snprintf(name, sizeof name, "%s%s", stem, end);
    return (uint32_t)integer(params, name, absent);
}

static layer_axis read_axis(const char *params, const char *axis, const char *first_side,
                            const char *last_side) {
    return (layer_axis){
        .input = size_of(params, "input_", axis, 1),
        .output = size_of(params, "output_", axis, 1),
        .window = size_of(params, "window_", axis, 1),
        .stride = size_of(params, "stride_", axis, 1),
        .dilation = size_of(params, "dilation_", axis, 1),
        .before = size_of(params, "pad_", first_side, 0),
        .after = size_of(params, "pad_", last_side, 0),
    };
}

/* Both libraries want int8 throughout, an int32 bias, symmetric weights and no empty tensor. */
static bool is_expressible(const char *params) {
    const char *offsets = after(params, "weight_offset");
    return (after(params, "op fully_connected") || after(params, "op conv2d") ||
            after(params, "op depthwise_conv2d")) &&
           after(params, "x_dtype int8") && after(params, "weights_dtype int8") &&
           after(params, "output_dtype int8") &&
           (after(params, "bias_dtype int32") || !after(params, "bias_dtype")) && offsets != NULL &&
           offsets[strspn(offsets, " 0")] == '\n' && integer(params, "output_count", 0) > 0 &&
           integer(params, "input_channels", 0) > 0;
}

static void read_factors(const char *params, layer *work) {
    const char *text = after(params, "factor");
    if (text == NULL) {
        errx(EXIT_FAILURE, "params.txt has no factor");
    }
    work->factors = allocate(work->output_channels * sizeof(float));
    for (size_t c = 0; c < work->output_channels; c++) {
        char *end = NULL;
        work->factors[c] = strtof(text, &end);
        work->per_channel = work->per_channel || work->factors[c] != work->factors[0];
        text = end;
    }
}

static layer read_layer(const char *folder, const char *params) {
    layer work = {
        .kind = after(params, "op fully_connected") ? LAYER_DENSE
                : after(params, "op conv2d")        ? LAYER_CONV
                                                    : LAYER_DEPTHWISE,
        .weights_by_output = integer(params, "transpose_weights", 0) != 0,
        .batches = (size_t)integer(params, "batches", 0),
        .input_channels = (size_t)integer(params, "input_channels", 0),
        .output_channels = (size_t)integer(params, "output_channels", 0),
        .groups = (size_t)integer(params, "groups", 1),
        .height = read_axis(params, "height", "top", "bottom"),
        .width = read_axis(params, "width", "left", "right"),
        .input_zero_point = -integer(params, "input_offset", 0),
        .output_zero_point = integer(params, "output_offset", 0),
        .min = integer(params, "activation_min", INT8_MIN),
        .max = integer(params, "activation_max", INT8_MAX),
        .x = read_file(folder, "x.bin"),
        .weights = read_file(folder, "weights.bin"),
    };
    work.x_count = work.batches * work.height.input * work.width.input * work.input_channels;
    work.bias = after(params, "bias_dtype") ? read_file(folder, "bias.bin")
                                            : allocate(work.output_channels * sizeof(int32_t));
    read_factors(params, &work);
    return work;
}

static int run_case(const char *folder, const char *params, const char *out) {
    layer work = read_layer(folder, params);
    const size_t count = (size_t)integer(params, "output_count", 0);
    work.y = allocate(count);
    const int status = layer_run(&work);
    if (status == EXIT_SUCCESS) {
        FILE *file = fopen(out, "wb");
        if (file == NULL || fwrite(work.y, 1, count, file) != count || fclose(file) != 0) {
            err(EXIT_FAILURE, "%s", out);
        }
    }
    free(work.x);
    free(work.weights);
    free(work.bias);
    free(work.factors);
    free(work.y);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        errx(EXIT_FAILURE, "takes {dir} and {out_bin}");
    }
    char *params = read_file(argv[1], "params.txt");
    const int status = is_expressible(params) ? run_case(argv[1], params, argv[2]) : EXIT_SKIP;
    free(params);
    return status;
}
