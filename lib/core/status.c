#include "core/config.h"
#include <karat/status.h>

static const char *const texts[] = {
    [KARAT_OK] = "no error",
    [KARAT_ERROR_NULL] = "a pointer that is needed is NULL",
    [KARAT_ERROR_STRUCT_SIZE] = "a struct's struct_size is too small",
    [KARAT_ERROR_PARAMETER] = "a parameter is out of its range",
    [KARAT_ERROR_TOO_LARGE] = "a size is too large for this machine",
    [KARAT_ERROR_PLAN_MEMORY] = "the memory for the plan is too small",
    [KARAT_ERROR_SCRATCH] = "the scratch is too small",
    [KARAT_ERROR_OVERLAP] = "the output or the scratch overlaps another buffer",
    [KARAT_ERROR_INPUT_COUNT] = "the number of inputs is wrong",
    [KARAT_ERROR_DTYPE] = "the op does not take this dtype",
    [KARAT_ERROR_OUTPUT_DTYPE] = "the op cannot give this output dtype",
    [KARAT_ERROR_BIAS_DTYPE] = "the bias has a dtype that does not go with these inputs",
    [KARAT_ERROR_RANK] = "a tensor has the wrong number of axes",
    [KARAT_ERROR_SHAPE] = "the inputs' shapes do not fit each other",
    [KARAT_ERROR_OUTPUT_SHAPE] = "the output's shape is not the one that the op gives",
    [KARAT_ERROR_BIAS_SHAPE] = "the bias needs one value per output channel",
    [KARAT_ERROR_BROADCAST] = "the shapes cannot be broadcast together",
    [KARAT_ERROR_AXIS] = "an axis is out of range or repeated",
    [KARAT_ERROR_GROUPS] = "the channels do not divide into the groups",
    [KARAT_ERROR_WINDOW] = "a window, stride, dilation or padding is out of its range",
    [KARAT_ERROR_WINDOW_FIT] = "the window is larger than the padded input",
    [KARAT_ERROR_EMPTY_WINDOW] = "a pooling window is all padding",
    [KARAT_ERROR_EMPTY_MEAN] = "there is no mean of no elements",
    [KARAT_ERROR_MIN_ABOVE_MAX] = "min is above max",
    [KARAT_ERROR_TARGET] = "a target is outside 0 to C - 1",
    [KARAT_ERROR_SCALE] = "a scale must be finite and above 0, and belong to an integer dtype",
    [KARAT_ERROR_ZERO_POINT] = "a zero point needs a scale and must lie within its dtype",
    [KARAT_ERROR_PER_CHANNEL] = "the op does not take per-channel quantization on this axis",
    [KARAT_ERROR_NOT_ALIKE] = "the data inputs and the output need one dtype and quantization",
    [KARAT_ERROR_REQUANTIZE] = "the op does not have this requantize rule",
    [KARAT_ERROR_MULTIPLIER] = "a multiplier or shift is missing, or out of its range",
    [KARAT_ERROR_PERMUTATION] = "perm must name each axis once",
    [KARAT_ERROR_ELEMENT_COUNT] = "the new shape must hold the same elements, with one -1 at most",
    [KARAT_ERROR_PER_AXIS] = "a parameter needs one entry per axis",
    [KARAT_ERROR_STEP] = "a step cannot be 0",
    [KARAT_ERROR_BIAS_QUANTIZATION] = "the bias's quantization does not go with these inputs",
    [KARAT_ERROR_OUTPUT_SIZE] = "a convolution over output_size does not give the size of x",
    [KARAT_ERROR_OUTPUT_COUNT] = "the number of outputs is wrong",
    [KARAT_ERROR_INDEX] = "an index is outside its axis",
    [KARAT_ERROR_INDEX_DTYPE] = "indices must be unquantized int32 or int64",
    [KARAT_ERROR_EMPTY_AXIS] = "the op picks from an axis that has no elements",
    [KARAT_ERROR_MIRROR] = "a padding is negative, or longer than what there is to mirror",
    [KARAT_ERROR_SAMPLING] = "align_corners and half_pixel_centers exclude each other",
    [KARAT_ERROR_INTEGER_FORM] =
        "the integer arithmetic is not defined for these dtypes, scales and zero points",
};

const char *karat_status_text(karat_status status) {
    return (size_t)status < KARAT_COUNT_OF(texts) ? texts[status] : "unknown status";
}
