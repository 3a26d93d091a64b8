"""Times `karat run` on whole models beside TensorFlow Lite's interpreter with XNNPACK.

usage: models_tensorflow.py KARAT MODEL.tflite...

Both get one thread and the same seeded inputs, and take turns; the best round of each counts.
Karat's time is that of the command on a file of many inputs, less that on a file of one, so it
holds the reading and writing. TensorFlow's is that of its Invoke alone: on the model as it is,
and with its input resized to a batch, where the model allows that.
"""

import os
import pathlib
import resource
import subprocess
import sys
import tempfile
import time
import warnings

import numpy as np

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
import tensorflow as tf

warnings.filterwarnings("ignore", message=".*tf.lite.Interpreter is deprecated")
ROUNDS, ROUND_SECONDS, CHECKED_STEPS, BATCH = 25, 0.05, 16, 32


def draw(detail, steps):
    shape, dtype = (steps, *detail["shape"]), detail["dtype"]
    source = np.random.default_rng(0)
    if np.issubdtype(dtype, np.floating):
        return source.uniform(-1, 1, shape).astype(dtype)
    return source.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.thread_time() + children.ru_utime + children.ru_stime


def seconds_of(work):
    """CPU time, the kernel's too, so that other programs do not count."""
    start = cpu_seconds()
    work()
    return cpu_seconds() - start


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


def batch_invoker(model):
    interpreter = tf.lite.Interpreter(model, num_threads=1)
    try:
        for detail in interpreter.get_input_details():
            interpreter.resize_tensor_input(detail["index"], [BATCH * detail["shape"][0], *detail["shape"][1:]])
        interpreter.allocate_tensors()
        for detail in interpreter.get_input_details():
            interpreter.set_tensor(detail["index"], draw(detail, 1)[0])
        interpreter.invoke()
    except RuntimeError:
        return None
    return interpreter._interpreter.Invoke


def race(karat, model, folder):
    interpreter = tf.lite.Interpreter(model, num_threads=1)
    interpreter.allocate_tensors()
    if not any(op["op_name"] == "DELEGATE" for op in interpreter._get_ops_details()):
        sys.exit(f"{model}: XNNPACK takes none of it")
    few, output = karat_run(karat, model, interpreter, CHECKED_STEPS, folder)
    few()
    difference = mean_difference(interpreter, np.load(output))

    invoke = interpreter._interpreter.Invoke  # without the checks that Python adds
    batches = max(1, int(ROUND_SECONDS / min(seconds_of(invoke) for _ in range(20)) / BATCH))
    steps = batches * BATCH
    invoke_batch = batch_invoker(model)
    contenders = [karat_run(karat, model, interpreter, count, folder)[0] for count in (1, steps + 1)]
    contenders.append(lambda: [invoke() for _ in range(steps)])
    contenders.append(lambda: invoke_batch and [invoke_batch() for _ in range(batches)])
    one, many, peer, batched = np.min([[seconds_of(work) for work in contenders] for _ in range(ROUNDS)], 0)
    own = many - one
    batched = batched if invoke_batch else np.nan
    print(f"{pathlib.Path(model).stem:28}{own / steps * 1e6:10.1f}{peer / steps * 1e6:13.1f}{peer / own:7.2f}"
          f"{batched / own:17.2f}{one * 1e3:11.1f}{difference:12.2f}")
    return peer / own


def main():
    print(f"TensorFlow {tf.__version__} with XNNPACK, one thread")
    print(f"{'model':28} Karat, us  XNNPACK, us  ratio  to a batch of {BATCH}  start, ms  difference")
    ratios = []
    for model in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            ratios.append(race(sys.argv[1], model, folder))
    print(f"geometric mean: {np.exp(np.mean(np.log(ratios))):.2f}x")


main()
