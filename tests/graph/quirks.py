"""Writes one-operator models on which the obvious mapping would not give TFLite Micro's bits.

NAME.want.json is what Karat must give for NAME.inputK.npy, and NAME.says what import must print, if
anything. Unless that is "Not bit-exact", the answer is that of TFLite Micro's reference kernels at
commit 90b983c.
"""

import json

import numpy as np
from tflite_models import Model, ints

i8, i16, f32 = np.int8, np.int16, np.float32
INEXACT, FOLLOWS = "Not bit-exact with TFLite Micro: ", "follows TFLite Micro: "


class Given:
    """An input of the model, a constant or a variable."""

    def __init__(self, array, quantization=None, constant=False, variable=False):
        self.array, self.quantization, self.constant, self.variable = array, quantization, constant, variable


def const(array, quantization=None):
    return Given(array, quantization, True)


def case(name, code, operands, want, quantization=None, options=(None, 0), says=""):
    model = Model()
    inputs = []
    for operand in operands:
        if operand is None:
            inputs.append(-1)
        elif operand.constant or operand.variable:
            inputs.append(model.tensor(operand.array, operand.quantization, variable=operand.variable))
        else:
            np.save(f"{name}.input{len(model.inputs)}.npy", operand.array)
            inputs.append(model.input(operand.array, operand.quantization))
    model.operator(code, inputs, [model.tensor(want, quantization, constant=False)], *options)
    model.save(name)
    with open(f"{name}.want.json", "w") as file:
        json.dump({"dtype": want.dtype.name, "data": want.ravel().tolist()}, file)
    with open(f"{name}.says", "w") as file:
        file.write(says)


def image(dtype, *values):
    return dtype(values).reshape(1, 1, -1, 1)


def window(kind, **more):
    return {0: 1, 1: 1, 2: 1, **{int(key[1:]): value for key, value in more.items()}}, kind


CONV, DEPTHWISE, TRANSPOSED, DENSE = 3, 4, 67, 9
wide = Given(image(i16, 30009, -29990, 12345, 77), (0.001, 0))
tap = const(image(i8, 113), (0.0107, 0))
for name, bias_type, want in (("int32", 2, (27911, -27893, 11482, 72)), ("int64", 4, (27910, -27893, 11482, 72))):
    case(f"dense_sums_in_{name}", DENSE, [wide, const(i8([[113]]), (0.0107, 0)), None], i16(want).reshape(4, 1),
         (0.0013, 0), ({4: bias_type}, 8))
    case(f"conv_sums_in_{name}", CONV, [wide, tap], image(i16, *want), (0.0013, 0), window(1, _6=bias_type))
narrow_bias = const(ints(5000), (0.001 * 0.0107, 0))
case("depthwise_int32_bias", DEPTHWISE, [wide, tap, narrow_bias], image(i16, 27952, -27852, 11523, 113), (0.0013, 0),
     window(2, _3=1), INEXACT + "it reads this bias as int64")
case("transposed_int32_bias", TRANSPOSED, [const(ints(1, 1, 4, 1)), tap, wide, narrow_bias],
     image(i16, 27952, -27852, 11523, 113), (0.0013, 0), window(49), INEXACT + "it reads this bias as int64")
case("transposed_int16_bias", TRANSPOSED, [const(ints(1, 1, 4, 1)), tap, wide, const(i16([5000]), (0.001 * 0.0107, 0))],
     image(i16, 27952, -27852, 11523, 113), (0.0013, 0), window(49))

x = Given(image(i8, 10, -20, 3, 127), (0.5, 3))
case("weights_zero_point", CONV, [x, const(image(i8, 2), (0.5, 7))], image(i8, 7, -23, 0, 124), (0.5, 0), window(1),
     FOLLOWS + "it ignores the zero point of the weights")
pair = i8([1, 2]).reshape(2, 1, 1, 1)
for name, scale in (("tiny", 1e-35), ("zero", 0)):
    case(f"dead_channel_{name}", CONV, [x, const(pair, ([scale, 0.5], 0, 0))],
         i8([[[[1, 8], [1, -22], [1, 1], [1, 125]]]]), (0.5, 1), window(1))
case("dead_layer", CONV, [x, const(image(i8, 0), (0.5, 0))], image(i8, -5, -5, -5, -5), (1e-35, -5), window(1))
case("tiny_output_scale", CONV, [x, const(image(i8, 1), (0.5, 0))], image(i8, 127, -128, -5, 127), (1e-35, -5),
     window(1), INEXACT + "the output's scale is so small")
case("tiny_product_scale", 18, [x, x], image(i8, 127, 127, -5, 127), (1e-35, -5), ({}, 21),
     INEXACT + "the output's scale is so small")
case("tiny_relu6_scale", 21, [Given(image(i8, 9, -9), (1e-35, 0))], image(i8, 9, 0), (1e-35, 0),
     says=INEXACT + "the output's scale is so small")
case("matmul_per_channel", 126, [Given(i8([[1, 2]]), (1, 0)), const(i8([[1, 2], [3, 4]]), ([1, 2], 0, 1))],
     i8([[7, 10]]), (1, 0), ({}, 101), FOLLOWS + "it takes the first channel's scale")
case("pool_scales_differ", 17, [Given(image(i8, 127, 5), (6 / 100.4995, 0))], image(i8, 101, 5), (6 / 100.5005, 0),
     window(5, _3=1, _4=1, _5=3))

case("div_relu", 42, [Given(f32([3, -3, 50])), const(f32([2]))], f32([1.5, 0, 6]), None, ({0: 3}, 29))
case("div_by_zero", 42, [Given(f32([3])), const(f32([0]))], f32([np.inf]), None, ({}, 29), INEXACT + "it gives the largest")
case("div_int8", 42, [Given(i8([90, -60]), (1, 0)), const(i8([3]), (1, 0))], i8([30, -20]), (1, 0), ({}, 29))
case("div_int8_of_zero", 42, [Given(i8([0, 90]), (1, 0)), const(i8([9]), (1, 0))], i8([0, 10]), (1, 0), ({}, 29),
     INEXACT + "it divides by 0, or shifts")
case("greater_int16", 61, [Given(i16([5, 1]), (1, 0)), const(i16([3]), (1, 0))], np.array([True, False]),
     says=INEXACT + "it has no sound kernel")
case("bilinear_past_image", 23, [Given(image(i8, 9), (1, 0)), const(ints(1, 400))], image(i8, *[9] * 400), (1, 0),
     ({}, 15), INEXACT + "its rounded step runs past")
case("add_int32_relu", 0, [Given(ints(5, -9)), const(ints(1))], ints(6, -8), None, ({0: 1}, 11),
     FOLLOWS + "its ADD ignores the fused activation")
case("sub_int32_relu", 41, [Given(ints(5, -9)), const(ints(1))], ints(4, 0), None, ({0: 1}, 28))
case("maximum", 55, [Given(f32([1, 3])), const(f32([np.nan, 2]))], f32([np.nan, 3]))
case("maximum_of_nan", 55, [Given(f32([np.nan, 3])), const(f32([2]))], f32([np.nan, 3]), says=INEXACT + "where a is NaN")
case("logistic", 14, [Given(f32([0, 30]))], f32([0.5, 1]))
case("logistic_tail", 14, [Given(f32([-9.5]))], f32([7.484623e-05]), says=INEXACT + "below -9 it gives exp(x)")
case("quantize_small_values", 114, [Given(i16([0, 1, -100]), (1, 0))], i8([0, 127, -128]), (2**-20, 0))
case("quantize_overflows", 114, [Given(i16([0, 4096]), (1, 0))], i8([0, 127]), (2**-20, 0),
     says=INEXACT + "its left shift overflows")

case("zeros_like", 93, [x], image(i8, 0, 0, 0, 0), (0.5, 3), says=FOLLOWS + "it writes a stored 0")
case("pad_int16", 34, [Given(i16([7]), (0.5, 3)), const(ints(1, 1).reshape(1, 2))], i16([0, 7, 0]), (0.5, 3),
     says=FOLLOWS + "it pads with a stored 0")
case("concat_int16", 2, [Given(i16([7]), (0.5, 0)), Given(i16([9]), (0.25, 0))], i16([7, 9]), (1, 0), ({}, 10),
     FOLLOWS + "it joins stored values")
case("nearest_by_41", 97, [Given(image(i8, 1, 2), (1, 0)), const(ints(1, 82))], image(i8, *[1] * 42, *[2] * 40), (1, 0),
     ({}, 74))
case("space_to_batch", 38, [Given(i8([[[1], [2], [3]]]), (1, 5)), const(ints(2)), const(ints(1, 0).reshape(1, 2))],
     i8([[[0], [2]], [[1], [3]]]), (1, 5), says=FOLLOWS + "it pads with a stored 0")
case("batch_to_space", 37, [Given(f32([[[0], [2]], [[1], [3]]])), const(ints(2)), const(ints(1, 0).reshape(1, 2))],
     f32([[[1], [2], [3]]]))

# What other models hold as constants is an input here.
grid = Given(np.arange(12, dtype=f32).reshape(3, 4))
case("computed_start", 65, [grid, Given(ints(1, 2)), const(ints(2, 2))], f32([[6, 7], [10, 11]]))
case("computed_pad_value", 60, [Given(i8([7]), (0.5, 3)), const(ints(1, 2).reshape(1, 2)), Given(i8([-9]), (0.5, 3))],
     i8([-9, 7, -9, -9]), (0.5, 3))
case("computed_weights", DENSE, [Given(f32([[1, -2]])), Given(f32([[3, 4], [5, 1]])), const(f32([1, 1]))], f32([[0, 4]]),
     None, ({0: 1}, 8))
case("computed_weights_int8", DENSE, [Given(i8([[1, -2]]), (1, 0)), Given(i8([[3, 4], [5, 1]]), (1, 0)), None],
     i8([[-9, -6]]), (1, -9), ({0: 1}, 8))
case("computed_filter", CONV, [x, Given(image(i8, 2), (0.5, 0))], image(i8, 7, -23, 0, 124), (0.5, 0), window(1))
case("computed_shapes", 145, [Given(ints(3, 1, 2)), Given(ints(5, 1))], ints(3, 5, 2))

case("svdf_wraps", 27, [Given(i8([[100]]), (1, 0)), const(i8([[1]]), (1, 0)), const(i8([[1]]), (1, 0)),
                        const(ints(0), (1, 0)), Given(i8([[0]]), (1, 50), variable=True)],
     i8([[77]]), (1, 0), ({0: 1}, 6), INEXACT + "it clamps a feature")
