"""Writes the small .tflite models of command.c into the current folder."""

import numpy as np
from tflite_models import Model

CONV_2D, FULLY_CONNECTED, CUSTOM, WHILE, EXP = 3, 9, 32, 119, 47
HOSTILE = b'*/ #error "x" /* ??/ \\\n\xff$name %s'

rng = np.random.default_rng(1)


def weights(model, *shape):
    return model.tensor(rng.integers(-127, 128, shape).astype(np.int8), (0.01, 0))


def activation(model, scale, *shape):
    return model.tensor(np.zeros(shape, np.int8), (scale, 2), constant=False)


def dense(model, x, inputs, outputs):
    y = activation(model, 1.0, 1, outputs)
    model.operator(FULLY_CONNECTED, [x, weights(model, outputs, inputs)], [y])


net = Model()
x = net.input(np.zeros((1, 6, 5, 3), np.int8), (0.03125, -7))
y = activation(net, 0.125, 1, 6, 5, 4)
net.operator(CONV_2D, [x, weights(net, 4, 3, 3, 3)], [y], {1: 1, 2: 1})
dense(net, y, 120, 5)
for tensor in net.tensors:
    tensor[3] = np.frombuffer(HOSTILE, np.uint8)
net.save("net")

small = Model()
dense(small, small.input(np.zeros((1, 16), np.int8), (0.05, 0)), 16, 4)
small.save("small")

floats = Model()
x = floats.input(np.zeros(8, np.float32))
floats.operator(EXP, [x], [floats.tensor(np.zeros(8, np.float32), constant=False)])
floats.save("floats")

gaps = Model()
x = gaps.input(np.zeros((1, 4), np.int8), (1.0, 2))
for code in (CUSTOM, WHILE):
    y = activation(gaps, 1.0, 1, 4)
    gaps.operator(code, [x], [y])
    x = y
gaps.save("gaps")
