"""Times `karat run` on whole models beside TensorFlow Lite's interpreter with XNNPACK.

usage: models_tensorflow.py KARAT MODEL.tflite...

Both get one thread and the same seeded inputs, and take turns; the best round of each counts.
Karat's time is that of the command on a file of many inputs, less that on a file of one, so it
holds the reading and writing. TensorFlow's is that of its Invoke alone.
"""

import os
import pathlib
import subprocess
import sys
import tempfile
import time

import numpy as np

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
import tensorflow as tf  # noqa: E402

ROUNDS, ROUND_SECONDS, CHECKED_STEPS = 15, 0.06, 16


def draw(detail, steps):
    shape, dtype = (steps, *detail["shape"]), detail["dtype"]
    source = np.random.default_rng(0)
    if np.issubdtype(dtype, np.floating):
        return source.uniform(-1, 1, shape).astype(dtype)
    return source.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def karat_run(karat, model, interpreter, steps, folder):
    """Returns what runs the model on so many steps, and the file of its first output."""
    command = [karat, "run", model, "--threads", "1"]
    for i, detail in enumerate(interpreter.get_input_details()):
        np.save(f"{folder}/x{steps}_{i}.npy", draw(detail, steps))
        command += ["--input", f"{folder}/x{steps}_{i}.npy"]
    for i, _ in enumerate(interpreter.get_output_details()):
        command += ["-o", f"{folder}/y{steps}_{i}.npy"]
    return lambda: subprocess.run(command, check=True), f"{folder}/y{steps}_0.npy"


def mean_difference(interpreter, got):
    """In stored values. XNNPACK rounds by another rule, so the outputs are close, not equal."""
    inputs = [(detail["index"], draw(detail, len(got))) for detail in interpreter.get_input_details()]
    differences = []
    for step, output in enumerate(got):
        for index, values in inputs:
            interpreter.set_tensor(index, values[step])
        interpreter.invoke()
        want = interpreter.get_tensor(interpreter.get_output_details()[0]["index"])
        differences.append(np.abs(output.astype(float) - want).mean())
    return np.mean(differences)


def race(karat, model, folder):
    interpreter = tf.lite.Interpreter(model, num_threads=1)
    interpreter.allocate_tensors()
    if not any(op["op_name"] == "DELEGATE" for op in interpreter._get_ops_details()):
        sys.exit(f"{model}: XNNPACK takes none of it")
    few, output = karat_run(karat, model, interpreter, CHECKED_STEPS, folder)
    few()
    difference = mean_difference(interpreter, np.load(output))

    invoke = interpreter._interpreter.Invoke  # without the checks that Python adds
    steps = max(2, int(ROUND_SECONDS / min(seconds_of(invoke) for _ in range(20))))
    contenders = [karat_run(karat, model, interpreter, count, folder)[0] for count in (1, steps + 1)]
    contenders.append(lambda: [invoke() for _ in range(steps)])
    one, many, peer = np.min([[seconds_of(work) for work in contenders] for _ in range(ROUNDS)], 0)
    ratio = peer / (many - one)
    print(f"{pathlib.Path(model).stem:28} {(many - one) / steps * 1e6:9.1f} {peer / steps * 1e6:11.1f} "
          f"{ratio:6.2f}x {one * 1e3:9.1f} {difference:11.2f}")
    return ratio


def main():
    print(f"TensorFlow {tf.__version__} with XNNPACK, one thread")
    print(f"{'model':28} {'Karat, us':>9} {'XNNPACK, us':>11} {'ratio':>7} {'start, ms':>9} {'difference':>11}")
    ratios = []
    for model in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            ratios.append(race(sys.argv[1], model, folder))
    print(f"geometric mean: {np.exp(np.mean(np.log(ratios))):.2f}x")


main()
