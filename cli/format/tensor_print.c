#include "format/json_write.h"
#include "format/number.h"
#include "format/tensor_file.h"
#include <math.h>

static void print_values(FILE *stream, const karat_tensor *tensor) {
    const size_t count = tensor_count(tensor);
    const bool is_float = karat_dtype_is_float(tensor->dtype);
    flockfile(stream);
    fputc('[', stream);
    for (size_t i = 0; i < count && !ferror_unlocked(stream); i++) {
        const number_text number = element_text(tensor, i);
        fputs_unlocked(i > 0 ? ", " : "", stream);
        if (is_float && !isfinite(tensor_get(tensor, i))) {
            json_print_string(stream, number.text);
        } else {
            fputs_unlocked(number.text, stream);
        }
    }
    fputc(']', stream);
    funlockfile(stream);
}

static void print_quantization(FILE *stream, const karat_tensor *tensor) {
    const karat_quantization *quantization = &tensor->quantization;
    if (!quantization->scales) {
        fprintf(stream, ", \"scale\": %s, \"zero_point\": %d", float_text(quantization->scale).text,
                quantization->zero_point);
        return;
    }
    const size_t axis = tensor_channel_axis(tensor);
    const karat_shape channels = {1, {tensor->shape.sizes[axis]}};
    fputs(", \"scale\": ", stream);
    print_values(stream, &(karat_tensor){KARAT_FLOAT32, channels, .data = quantization->scales});
    fputs(", \"zero_point\": ", stream);
    if (quantization->zero_points) {
        print_values(stream,
                     &(karat_tensor){KARAT_INT32, channels, .data = quantization->zero_points});
    } else {
        fprintf(stream, "%d", quantization->zero_point);
    }
    fprintf(stream, ", \"axis\": %zu", axis);
}

static void print_opening(FILE *stream, const karat_tensor *tensor, bool with_shape) {
    fprintf(stream, "{\"dtype\": \"%s\"", dtype_names[tensor->dtype]);
    if (with_shape) {
        SCOPED pool memory = {0};
        fprintf(stream, ", \"shape\": %s", shape_text(&tensor->shape, &memory));
    }
    if (karat_tensor_is_quantized(tensor)) {
        print_quantization(stream, tensor);
    }
}

void tensor_print(FILE *stream, const karat_tensor *tensor, const char *file) {
    print_opening(stream, tensor, true);
    fputs(file ? ", \"file\": " : ", \"data\": ", stream);
    if (file) {
        json_print_string(stream, file);
    } else {
        print_values(stream, tensor);
    }
    fputc('}', stream);
}

void tensor_print_type(FILE *stream, const karat_tensor *tensor) {
    print_opening(stream, tensor, false);
    fputc('}', stream);
}
