#include "tflite/model.h"
#include <ctype.h>
#include <float.h>
#include <karat/base.h>
#include <string.h>

/* Field numbers in TFLite's schema.fbs. */
enum {
    MODEL_VERSION,
    MODEL_CODES,
    MODEL_SUBGRAPHS,
    MODEL_DESCRIPTION,
    MODEL_BUFFERS,
    MODEL_METADATA = 6
};
enum { CODE_OLD_BUILTIN, CODE_CUSTOM, CODE_BUILTIN = 3 };
enum { GRAPH_TENSORS, GRAPH_INPUTS, GRAPH_OUTPUTS, GRAPH_OPERATORS, GRAPH_NAME };
enum {
    TENSOR_SHAPE,
    TENSOR_TYPE,
    TENSOR_BUFFER,
    TENSOR_NAME,
    TENSOR_QUANTIZATION,
    TENSOR_VARIABLE,
    TENSOR_SPARSITY
};
enum {
    QUANTIZATION_SCALE = 2,
    QUANTIZATION_ZERO_POINT,
    QUANTIZATION_DETAILS,
    QUANTIZATION_AXIS = 6
};
enum { BUFFER_DATA, BUFFER_OFFSET, BUFFER_SIZE };
enum {
    OPERATOR_CODE,
    OPERATOR_INPUTS,
    OPERATOR_OUTPUTS,
    OPERATOR_OPTIONS = 4,
    OPERATOR_CUSTOM_OPTIONS
};
enum { METADATA_NAME };
enum { SCHEMA_VERSION = 3, BUILTIN_CUSTOM = 32, TYPE_UINT32 = 15 };
enum { MAX_OPERANDS = 4096, MAX_TEXT_BYTES = 400 };

static bool find_dtype(int64_t type, karat_dtype *dtype) {
    static const struct {
        int64_t type;
        karat_dtype dtype;
    } known[] = {{0, KARAT_FLOAT32}, {1, KARAT_FLOAT16},  {2, KARAT_INT32},
                 {3, KARAT_UINT8},   {4, KARAT_INT64},    {6, KARAT_BOOL},
                 {7, KARAT_INT16},   {9, KARAT_INT8},     {TYPE_UINT32, KARAT_INT64},
                 {17, KARAT_INT4},   {18, KARAT_BFLOAT16}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].type == type) {
            *dtype = known[i].dtype;
            return true;
        }
    }
    return false;
}

/* A large model keeps its buffers behind the FlatBuffer, at an offset above 1. */
static flat_vector buffer_bytes(flat_table buffer) {
    const uint64_t offset = (uint64_t)flat_integer(buffer, BUFFER_OFFSET, 8, 0);
    const uint64_t size = (uint64_t)flat_integer(buffer, BUFFER_SIZE, 8, 0);
    if (offset > 1 && flat_holds(buffer.file, offset, size)) {
        return (flat_vector){buffer.file, offset, size, 1};
    }
    return flat_list(buffer, BUFFER_DATA, 1);
}

/* NULL, or why Karat cannot hold the shape. */
static const char *read_shape(flat_vector sizes, karat_shape *shape) {
    if (sizes.count > KARAT_MAX_RANK) {
        return "has more than 6 axes";
    }
    karat_shape read = {.rank = sizes.count};
    for (size_t axis = 0; axis < sizes.count; axis++) {
        read.sizes[axis] = (size_t)flat_integer_at(sizes, axis);
    }
    problem unused;
    if (!shape_within_limit(&read, &unused)) {
        return "has a size that is negative or past the limit";
    }
    *shape = read;
    return NULL;
}

/* A list that is read and dropped, here and below, is only checked to lie within the file. */
static tflite_tensor read_tensor(flat_table table, flat_vector buffers, size_t index) {
    tflite_tensor tensor = {.quantization = flat_child(table, TENSOR_QUANTIZATION),
                            .placed = GRAPH_NONE};
    const int64_t type = flat_integer(table, TENSOR_TYPE, 1, 0);
    const uint32_t buffer = (uint32_t)flat_integer(table, TENSOR_BUFFER, 4, 0);
    if (buffer != 0) {
        tensor.stored = buffer_bytes(flat_table_at(buffers, buffer));
    }
    tensor.name = flat_list(table, TENSOR_NAME, 1);
    tensor.is_uint32 = type == TYPE_UINT32;
    tensor.is_variable = flat_integer(table, TENSOR_VARIABLE, 1, 0) != 0;
    tensor.unusable = read_shape(flat_list(table, TENSOR_SHAPE, 4), &tensor.value.shape);
    if (!find_dtype(type, &tensor.value.dtype)) {
        tensor.unusable = "has a type that Karat lacks";
    } else if (tensor.value.dtype == KARAT_INT4 &&
               (tensor.stored.count == 0 || tensor.is_variable)) {
        tensor.unusable = "is int4, which only a constant can be";
    } else if (flat_child(table, TENSOR_SPARSITY).start != 0) {
        tensor.unusable = "is sparse";
    } else if (flat_integer(tensor.quantization, QUANTIZATION_DETAILS, 1, 0) != 0) {
        tensor.unusable = "has a custom quantization";
    }
    flat_list(tensor.quantization, QUANTIZATION_SCALE, 4);
    flat_list(tensor.quantization, QUANTIZATION_ZERO_POINT, 8);
    const size_t needed = karat_tensor_bytes(&tensor.value) / (tensor.is_uint32 ? 2 : 1);
    if (tensor.unusable == NULL && tensor.stored.count > 0 && tensor.stored.count < needed) {
        flat_break(table.file, "tensor %zu needs %zu bytes, but its buffer has %zu", index, needed,
                   tensor.stored.count);
    }
    return tensor;
}

const char *tflite_text(flat_vector text, pool *memory) {
    return pool_copy(memory, text.file->data + text.start,
                     KARAT_MIN(text.count, (size_t)MAX_TEXT_BYTES));
}

static const char *operator_name(flat_table code, pool *memory) {
    const int64_t builtin = KARAT_MAX(flat_integer(code, CODE_OLD_BUILTIN, 1, 0),
                                      flat_integer(code, CODE_BUILTIN, 4, 0));
    if (builtin != BUILTIN_CUSTOM) {
        return builtin_name(builtin, memory);
    }
    char *name =
        pool_format(memory, "CUSTOM (%.63s)", tflite_text(flat_list(code, CODE_CUSTOM, 1), memory));
    for (char *at = name; *at != '\0'; at++) {
        *at = isprint((unsigned char)*at) ? *at : '?';
    }
    return name;
}

static flat_vector tensor_indices(flat_table table, size_t field, size_t tensor_count) {
    const flat_vector indices = flat_list(table, field, 4);
    if (indices.count > MAX_OPERANDS) {
        flat_break(table.file, "the list at byte %zu has %zu tensors", indices.start,
                   indices.count);
    }
    for (size_t i = 0; i < indices.count && !table.file->broken; i++) {
        const int64_t index = flat_integer_at(indices, i);
        if (index < -1 || index >= (int64_t)tensor_count) {
            flat_break(table.file, "it refers to tensor %ld of %zu", (long)index, tensor_count);
        }
    }
    return indices;
}

tflite_subgraph tflite_subgraph_at(tflite_model *model, size_t index, pool *memory) {
    const flat_table root = model->root;
    const flat_table subgraph = flat_table_at(flat_list(root, MODEL_SUBGRAPHS, 4), index);
    const flat_vector tensors = flat_list(subgraph, GRAPH_TENSORS, 4);
    const flat_vector operators = flat_list(subgraph, GRAPH_OPERATORS, 4);
    if (tensors.count > MAX_MODEL_ITEMS || operators.count > MAX_MODEL_ITEMS) {
        flat_break(&model->file, "it has more than %d tensors or operators", MAX_MODEL_ITEMS);
        return (tflite_subgraph){0};
    }
    const tflite_subgraph read = {
        .memory = memory,
        .tensors = pool_alloc(memory, tensors.count, sizeof(tflite_tensor)),
        .tensor_count = tensors.count,
        .operators = pool_alloc(memory, operators.count, sizeof(tflite_operator)),
        .operator_count = operators.count,
        .inputs = tensor_indices(subgraph, GRAPH_INPUTS, tensors.count),
        .outputs = tensor_indices(subgraph, GRAPH_OUTPUTS, tensors.count),
    };
    for (size_t i = 0; i < tensors.count; i++) {
        read.tensors[i] =
            read_tensor(flat_table_at(tensors, i), flat_list(root, MODEL_BUFFERS, 4), i);
    }
    for (size_t i = 0; i < operators.count; i++) {
        const flat_table table = flat_table_at(operators, i);
        const flat_table code = flat_table_at(flat_list(root, MODEL_CODES, 4),
                                              (uint32_t)flat_integer(table, OPERATOR_CODE, 4, 0));
        read.operators[i] = (tflite_operator){
            .name = operator_name(code, memory),
            .inputs = tensor_indices(table, OPERATOR_INPUTS, tensors.count),
            .outputs = tensor_indices(table, OPERATOR_OUTPUTS, tensors.count),
            .options = flat_child(table, OPERATOR_OPTIONS),
        };
        flat_list(table, OPERATOR_CUSTOM_OPTIONS, 1);
    }
    flat_list(subgraph, GRAPH_NAME, 1);
    return model->file.broken ? (tflite_subgraph){0} : read;
}

/* Nothing here is used, but a file that is cut may have lost only this. */
static void check_the_rest(flat_table root) {
    flat_list(root, MODEL_DESCRIPTION, 1);
    const flat_vector buffers = flat_list(root, MODEL_BUFFERS, 4);
    for (size_t i = 0; i < buffers.count; i++) {
        buffer_bytes(flat_table_at(buffers, i));
    }
    const flat_vector codes = flat_list(root, MODEL_CODES, 4);
    for (size_t i = 0; i < codes.count; i++) {
        flat_list(flat_table_at(codes, i), CODE_CUSTOM, 1);
    }
}

static bool has_metadata(flat_table root, const char *name) {
    const flat_vector metadata = flat_list(root, MODEL_METADATA, 4);
    bool found = false;
    for (size_t i = 0; i < metadata.count; i++) {
        const flat_vector key = flat_list(flat_table_at(metadata, i), METADATA_NAME, 1);
        found |=
            key.count == strlen(name) && memcmp(root.file->data + key.start, name, key.count) == 0;
    }
    return found;
}

bool tflite_is_sound(const tflite_model *model, problem *why) {
    return !model->file.broken ||
           FAIL(why, "the model is cut or corrupt: %s", model->file.why.text);
}

bool tflite_open(const void *data, size_t bytes, tflite_model *model, problem *why) {
    *model = (tflite_model){.file = {.data = data, .bytes = bytes}};
    if (bytes < 8 || memcmp(model->file.data + 4, "TFL3", 4) != 0) {
        return FAIL(why, "it is not a TFLite model: bytes 4 to 7 are not \"TFL3\"");
    }
    model->root = flat_root(&model->file);
    const int64_t version = flat_integer(model->root, MODEL_VERSION, 4, 0);
    if (!model->file.broken && version != SCHEMA_VERSION) {
        return FAIL(why, "its schema has version %ld, not %d", (long)version, SCHEMA_VERSION);
    }
    if (has_metadata(model->root, "COMPRESSION_METADATA")) {
        return FAIL(why, "its weights are compressed (it has COMPRESSION_METADATA), which Karat "
                         "does not read: give the model as it was before compression");
    }
    check_the_rest(model->root);
    return tflite_is_sound(model, why);
}

static void load_quantization(tflite_tensor *tensor, pool *memory) {
    const flat_vector scales = flat_list(tensor->quantization, QUANTIZATION_SCALE, 4);
    const flat_vector zero_points = flat_list(tensor->quantization, QUANTIZATION_ZERO_POINT, 8);
    const bool is_unset = scales.count == 0 || (scales.count == 1 && flat_float_at(scales, 0) == 0);
    if (is_unset || !karat_dtype_is_integer(tensor->value.dtype)) {
        return;
    }
    /* Old converters gave a depthwise bias the axis of its weights. */
    const karat_shape *shape = &tensor->value.shape;
    const size_t axis =
        shape->rank == 1 ? 0 : (size_t)flat_integer(tensor->quantization, QUANTIZATION_AXIS, 4, 0);
    if (scales.count > 1 && (axis >= shape->rank || shape->sizes[axis] != scales.count)) {
        flat_break(scales.file, "the %zu scales at byte %zu do not fit their tensor", scales.count,
                   scales.start);
        return;
    }
    float *scale = pool_alloc(memory, scales.count, sizeof *scale);
    int32_t *zero_point = pool_alloc(memory, scales.count, sizeof *zero_point);
    bool shared = true;
    for (size_t i = 0; i < scales.count; i++) {
        /* A dead channel may have a scale of 0. The least float gives the same multiplier, 0. */
        scale[i] = flat_float_at(scales, i) == 0 ? FLT_TRUE_MIN : flat_float_at(scales, i);
        const int64_t stored = zero_points.count == 0
                                   ? 0
                                   : flat_integer_at(zero_points, zero_points.count == 1 ? 0 : i);
        zero_point[i] = (int32_t)KARAT_CLAMP(stored, INT32_MIN, INT32_MAX);
        shared = shared && zero_point[i] == zero_point[0];
    }
    tensor->value.quantization =
        scales.count == 1 ? (karat_quantization){.scale = scale[0], .zero_point = zero_point[0]}
                          : (karat_quantization){0, shared ? zero_point[0] : 0, scale,
                                                 shared ? NULL : zero_point, (int32_t)axis};
}

static void load_data(tflite_tensor *tensor, pool *memory) {
    const size_t bytes = karat_tensor_bytes(&tensor->value);
    const uint8_t *stored = tensor->stored.file->data + tensor->stored.start;
    uint8_t *data = tensor_allocate(&tensor->value, memory);
    if (tensor->is_uint32) {
        for (size_t at = 0; at < bytes; at += sizeof(int64_t)) {
            memcpy(data + at, stored + at / 2, sizeof(uint32_t));
        }
        return;
    }
    memcpy(data, stored, bytes);
    if (tensor->value.dtype == KARAT_INT4 && tensor_count(&tensor->value) % 2 != 0) {
        data[bytes - 1] &= 0x0f;
    }
}

tflite_tensor *tflite_tensor_at(tflite_subgraph *subgraph, flat_vector indices, size_t position) {
    const int64_t index = position < indices.count ? flat_integer_at(indices, position) : -1;
    if (index < 0) {
        return NULL;
    }
    tflite_tensor *tensor = &subgraph->tensors[index];
    if (!tensor->loaded && tensor->unusable == NULL) {
        load_quantization(tensor, subgraph->memory);
        if (tensor->stored.count > 0) {
            load_data(tensor, subgraph->memory);
        } else if (tensor_count(&tensor->value) == 0) {
            tensor_allocate(&tensor->value, subgraph->memory);
        }
    }
    tensor->loaded = true;
    return tensor;
}
