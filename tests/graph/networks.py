"""Writes the small models of several operators that the tests of import and run use."""

import numpy as np
from tflite_models import Model, ints

ADD, CONCATENATION, RELU, RELU6, GATHER, CAST, NEG, SLICE, GELU = 0, 2, 19, 21, 36, 53, 59, 65, 150
CALL_ONCE, VAR_HANDLE, READ_VARIABLE, ASSIGN_VARIABLE = 129, 142, 143, 144
SUM = 74


def made(model, shape, dtype=np.int8, quantization=(1.0, 1)):
    return model.tensor(np.zeros(shape, dtype), quantization if dtype == np.int8 else None, constant=False)


def chain(name, *codes):
    """x + x, then the operators one after another."""
    model = Model()
    last = model.input(np.zeros((1, 4), np.int8), (0.5, 1))
    for code in (ADD, *codes):
        output = made(model, (1, 4))
        model.operator(code, [last] * (2 if code == ADD else 1), [output])
        last = output
    model.save(name)
    return model


chain("long", RELU, RELU6)
chain("partial", GELU, RELU)
compressed = chain("short")
compressed.metadata = ["COMPRESSION_METADATA"]
compressed.save("compressed")


def handle(model, name):
    tensor = model.tensor(np.int32(0), constant=False, kind="resource")
    model.operator(VAR_HANDLE, [], [tensor], {0: "", 1: name}, 111)
    return tensor


def history(name, initial):
    """Gives its last three inputs, and a running sum that is read before it is assigned."""
    model = Model()
    if initial is not None:
        model.operator(ASSIGN_VARIABLE, [handle(model, "last"), model.tensor(np.int8(initial), (1.0, 1))], [])
        model.end_subgraph()
        model.operator(CALL_ONCE, [], [], {0: 1}, 103)
    x = model.input(np.zeros(1, np.int8), (1.0, 1))
    last, total = handle(model, "last"), handle(model, "total")
    old, three, new, before, after = (made(model, (size,)) for size in (2, 3, 2, 1, 1))
    model.operator(READ_VARIABLE, [last], [old])
    model.operator(CONCATENATION, [old, x], [three], {}, 10)
    model.operator(SLICE, [three, model.tensor(ints(1)), model.tensor(ints(2))], [new])
    model.operator(ASSIGN_VARIABLE, [last, new], [])
    model.operator(READ_VARIABLE, [total], [before])
    model.operator(ADD, [before, x], [after], {}, 11)
    model.operator(ASSIGN_VARIABLE, [total, after], [])
    model.outputs = [three, before]
    model.save(name)


history("history", None)
history("initialized", [50, 60])

# The first sum's axis is an input, and its result is the axis of the second.
axes = Model()
counts, axis = axes.input(np.zeros((1, 2), np.int32)), axes.input(np.zeros(1, np.int32))
square = axes.input(np.zeros((2, 2), np.float32))
second_axis, sums = made(axes, (1,), np.int32), made(axes, (2,), np.float32)
axes.operator(SUM, [counts, axis], [second_axis])
axes.operator(SUM, [square, second_axis], [sums])
axes.save("axes")

lookup = Model()
table = lookup.input(np.zeros((2, 3), np.float32))
index = lookup.input(np.zeros(1, np.int32))
row, negated = (made(lookup, (1, 3), np.float32) for _ in range(2))
lookup.operator(GATHER, [table, index], [row])
lookup.operator(NEG, [row], [negated])
lookup.save("lookup")

quarter = Model()
weights = quarter.tensor(np.int8([[1]]), (1.0, 0))
quarter.operator(9, [quarter.input(np.zeros((1, 1), np.int8), (1.0, 0)), weights], [made(quarter, (1, 1), np.int8, (4.0, 0))])
quarter.save("quarter")

unsigned = Model()
wrapped, real, stored = made(unsigned, 2, np.uint32), made(unsigned, 2, np.float32), made(unsigned, 1, np.int32)
unsigned.operator(CAST, [unsigned.input(np.zeros(2, np.int8))], [wrapped])
unsigned.operator(CAST, [wrapped], [real])
unsigned.operator(CAST, [unsigned.tensor(np.uint32([2**32 - 3]))], [stored])
unsigned.outputs = [real, stored]
unsigned.save("unsigned")

source = np.random.default_rng(2)
np.save("steps.npy", source.integers(-128, 128, (67, 2, 3), np.int8))
row, grid = (source.integers(-128, 128, shape, np.int8) for shape in ((3,), (2, 3)))
for name, code, others, shape, options in (
    ("dense", 9, [grid], (2, 2), {}),
    ("add_row", ADD, [row], (2, 3), {}),
    ("add_grid", ADD, [grid], (2, 3), {}),
    ("mean_of_rows", 40, [ints(1)], (2,), {}),
    ("mean_of_columns", 40, [ints(0)], (1, 3), {0: 1}),
    ("pad_rows", 34, [ints(0, 0, 1, 0).reshape(2, 2)], (2, 4), {}),
    ("pad_columns", 34, [ints(1, 0, 0, 0).reshape(2, 2)], (3, 3), {}),
    ("join_rows", CONCATENATION, [None], (2, 6), {0: 1}),
    ("join_columns", CONCATENATION, [None], (4, 3), {0: 0}),
    ("arg_max_of_rows", 56, [ints(1)], (2,), {}),
    ("arg_max_of_columns", 56, [ints(0)], (3,), {}),
    ("transpose", 39, [ints(1, 0)], (3, 2), {}),
):
    stepped = Model()
    x = stepped.input(grid, (1.0, 1))
    operands = [x if other is None else stepped.tensor(other, (2**-7, 0) if other.dtype == np.int8 else None)
                for other in others]
    stepped.operator(code, [x, *operands], [made(stepped, shape, np.int32 if code == 56 else np.int8)], options)
    stepped.save(f"steps_{name}")

# The second input is drawn for each step, and its scales do not grow with a batch.
scaled = Model()
sources = scaled.input(grid, (1.0, 1)), scaled.input(grid, ([0.5, 2.0], 0, 0))
scaled.outputs = [made(scaled, (2, 3), np.float32) for _ in sources]
for x, y in zip(sources, scaled.outputs, strict=True):
    scaled.operator(6, [x], [y])
scaled.save("per_channel")
