"""Writes small .tflite models into the current folder, with NumPy's answer for each.

NAME.tflite has constant operands, and NAME.want.json is its last output. Models whose names start
with "x_" have no answer: the tests say what must happen to them.
"""

import json
import struct

import numpy as np

TYPES = {"float32": 0, "int32": 2, "uint8": 3, "int64": 4, "bool": 6, "int16": 7, "int8": 9,
         "resource": 13, "uint32": 15, "int4": 17}


def place(out, value):
    """Appends a table (dict), a list of tables, a string or an array, and returns where it starts."""
    if isinstance(value, str):
        start = len(out)
        out += struct.pack("<I", len(value.encode())) + value.encode() + b"\0"
        return start
    if isinstance(value, np.ndarray):
        start = len(out)
        out += struct.pack("<I", value.size) + value.tobytes()
        return start
    if isinstance(value, list):
        start = len(out)
        out += struct.pack("<I", len(value)) + bytes(4 * len(value))
        slots = {start + 4 + 4 * i: item for i, item in enumerate(value)}
    else:
        fields = max(value, default=-1) + 1
        offsets = [4 + 8 * i if i in value else 0 for i in range(fields)]
        vtable = struct.pack(f"<{fields + 2}H", 4 + 2 * fields, 4 + 8 * fields, *offsets)
        start = len(out) + len(vtable)
        out += vtable + struct.pack("<i", len(vtable)) + bytes(8 * fields)
        slots = {start + 4 + 8 * i: item for i, item in value.items()}
    for slot, item in slots.items():
        if isinstance(item, int):
            struct.pack_into("<q", out, slot, item)
        elif isinstance(item, float):
            struct.pack_into("<f", out, slot, item)
        else:
            struct.pack_into("<I", out, slot, place(out, item) - slot)
    return start


def ints(*values):
    return np.array(values, np.int32)


class Model:
    """Its outputs are those of its last operator, unless `outputs` is set."""

    def __init__(self):
        self.tensors, self.buffers, self.codes, self.operators, self.inputs = [], [{}], [], [], []
        self.outputs, self.subgraphs, self.metadata = None, [], []

    def tensor(self, array, quantization=None, constant=True, variable=False, kind=None):
        """`quantization` is (scale, zero point), or lists of them and an axis. `kind` is a name in TYPES."""
        array = np.asarray(array)
        table = {0: ints(*array.shape), 1: TYPES[kind or array.dtype.name], 5: int(variable)}
        if kind == "int4":
            nibbles = np.append(array.ravel(), [0] * (array.size % 2)).astype(np.uint8) & 15
            array = nibbles[::2] | nibbles[1::2] << 4
        if constant and not variable:
            table[2] = len(self.buffers)
            self.buffers.append({0: np.frombuffer(array.tobytes(), np.uint8)})
        if quantization:
            scales = np.float32(quantization[0]).ravel()
            table[4] = {2: scales, 3: np.int64(np.broadcast_to(quantization[1], scales.shape)),
                        6: quantization[2] if len(quantization) > 2 else 0}
        self.tensors.append(table)
        return len(self.tensors) - 1

    def input(self, array, quantization=None):
        self.inputs.append(self.tensor(array, quantization, constant=False))
        return self.inputs[-1]

    def operator(self, code, inputs, outputs, options=None, options_type=0):
        """Karat goes by the operator; only TFLite Micro needs the number of the options' type."""
        self.operators.append({0: len(self.codes), 1: ints(*inputs), 2: ints(*outputs), 3: options_type,
                               4: options or {}})
        self.codes.append({0: min(code, 127), 3: code})

    def graph(self):
        outputs = self.operators[-1][2] if self.outputs is None else ints(*self.outputs)
        return {0: self.tensors, 1: ints(*self.inputs), 2: outputs, 3: self.operators}

    def end_subgraph(self):
        """Makes what has been added a subgraph, numbered from 1, and starts another."""
        self.subgraphs.append(self.graph())
        self.tensors, self.operators, self.inputs = [], [], []

    def save(self, name):
        out = bytearray(b"\0\0\0\0TFL3")
        root = {0: 3, 1: self.codes, 2: [self.graph(), *self.subgraphs], 4: self.buffers,
                6: [{0: key} for key in self.metadata]}
        struct.pack_into("<I", out, 0, place(out, root))
        with open(f"{name}.tflite", "wb") as file:
            file.write(out)


def single(name, code, operands, results, options=None, quantization=(None, None)):
    model = Model()
    results = results if isinstance(results, list) else [results]
    inputs = [model.tensor(a, quantization[0] if a.dtype == np.int8 else None) for a in operands]
    outputs = [model.tensor(y, quantization[1], constant=False) for y in results]
    model.operator(code, inputs, outputs, options)
    model.save(name)
    with open(f"{name}.want.json", "w") as file:
        json.dump({"dtype": results[-1].dtype.name, "data": results[-1].ravel().tolist()}, file)


def main():
    rng = np.random.default_rng(1)
    x = (rng.integers(-40, 40, (2, 4, 6, 4)) / 4).astype(np.float32)
    y = (rng.integers(1, 9, x.shape) / 2).astype(np.float32)
    q = np.arange(-128, 128, 5).astype(np.int8)
    w = rng.integers(-3, 4, (5, 2, 3, 4)).astype(np.float32)
    windows = np.lib.stride_tricks.sliding_window_view(x, (2, 3), (1, 2))

    single("conv", 3, [x, w], np.einsum("nhwcij,oijc->nhwo", windows[:, ::2], w).clip(0, 6),
           {0: 1, 1: 1, 2: 2, 3: 3})
    single("depthwise", 4, [x, w[:1]], np.einsum("nhwcij,ijc->nhwc", windows[:, :, ::3], w[0]).clip(-1, 1),
           {0: 1, 1: 3, 2: 1, 3: 1, 4: 2})
    single("max_pool", 17, [x], windows[:, :, ::2].max((4, 5)), {0: 1, 1: 2, 2: 1, 3: 3, 4: 2})
    single("dense", 9, [x, w[:, 0, 0], y[0, 0, :5, 0]], x @ w[:, 0, 0].T + y[0, 0, :5, 0], {2: 1})
    single("matmul", 126, [x, y[:1, :1, :4, :3]], x @ y[0, 0, :4, :3])
    single("sum", 74, [x, ints(-1, 1, 3)], x.sum((1, 3)))
    single("reduce_max", 82, [x, ints(2, 1)], x.max((1, 2)))
    single("sub", 41, [x, y[0, 0, 0]], np.maximum(x - y[0, 0, 0], 0), {0: 1})
    single("div", 42, [x, y], x / y)
    single("square", 92, [x], x * x)
    single("rsqrt", 76, [y], 1 / np.sqrt(y))
    single("greater_equal", 62, [x, y], x >= y)
    single("logical_and", 86, [x > 0, y > 2], (x > 0) & (y > 2))
    single("logical_not", 87, [x > 0], x <= 0)
    single("relu6", 21, [x], x.clip(0, 6))
    single("relu_0_to_1", 152, [x], x.clip(0, 1))
    single("relu_rescaled", 19, [q], ((q.astype(int) - 3).clip(0) * 2 - 100).clip(None, 127).astype(np.int8),
           quantization=((0.5, 3), (0.25, -100)))
    single("relu6_int8", 21, [q], q.clip(-20, 40), quantization=((0.1, -20), (0.1, -20)))
    single("prelu", 54, [x, np.float32([0.25] * 4)], np.where(x > 0, x, x / 4))
    single("cast", 53, [ints(1, -7)], np.float32([1, -7]))
    single("select", 64, [np.array([True, False]), x, y], np.stack([x[0], y[1]]))
    single("select_v2", 123, [x[0, 0, 0] > 0, x, y], np.where(x[0, 0, 0] > 0, x, y))
    single("squeeze", 43, [x[:1]], x[0])
    single("shape", 77, [x], ints(*x.shape))
    single("transpose", 39, [x, ints(2, 0, 3, 1)], x.transpose(2, 0, 3, 1))
    blocks = np.concatenate([x[:, i::2, j::2] for i in (0, 1) for j in (0, 1)], 3)
    single("space_to_depth", 26, [x], blocks, {0: 2})
    single("depth_to_space", 5, [blocks], x, {0: 2})
    single("pad_int8", 60, [q, ints(2, 1).reshape(1, 2), np.int8([77])], np.pad(q, (2, 1), constant_values=77),
           quantization=((0.3, -9), (0.3, -9)))
    single("concat", 2, [x, y], np.concatenate([x, y], -2), {0: -2})
    single("pack", 83, [x, y], np.stack([x, y], 2), {0: 2, 1: 2})
    single("broadcast", 130, [x[:, :1], ints(*x.shape)], np.broadcast_to(x[:, :1], x.shape))
    single("fill", 94, [ints(2, 3), np.float32(1.5)], np.full((2, 3), 1.5, np.float32))
    single("zeros_like", 93, [x], x * 0)
    single("tile", 69, [x, ints(1, 2, 1, 3)], np.tile(x, (1, 2, 1, 3)))
    single("resize", 97, [x, ints(8, 18)], x.repeat(2, 1).repeat(3, 2))
    single("slice", 65, [x, ints(1, 0, 2, 1), ints(1, -1, 3, -1)], x[1:, :, 2:5, 1:])
    single("strided", 45, [x, ints(-1, 0, 4, 0), ints(0, 3, 0, 0), ints(1, 2, -3, -1)], x[-1, :3:2, 4::-3, ::-1],
           {0: 8, 1: 12, 4: 1})
    single("ellipsis", 45, [x, ints(0, 0, 1), ints(0, 0, 3), ints(1, 1, 1)], x[None, ..., 1:3], {2: 2, 3: 1})
    single("split", 49, [ints(2), x], np.split(x, 3, 2))
    single("split_v", 102, [x, ints(1, -1), ints(-1)], np.split(x, [1], 3))
    single("unpack", 88, [x], list(x.transpose(1, 0, 2, 3)), {0: 4, 1: 1})
    single("reverse", 105, [x, ints(1, -1)], x[:, ::-1, :, ::-1])
    single("gather", 36, [x, np.int32(3)], x[:, :, 3], {0: 2})

    chain = Model()
    a, b, c = (chain.tensor(np.zeros((1, 4), np.int8), (scale, 1), constant=False) for scale in (0.5, 1.0, 1.0))
    chain.inputs = [a]
    chain.operator(0, [a, a], [b])
    chain.operator(19, [b], [c])
    chain.save("x_chain")


if __name__ == "__main__":
    main()
