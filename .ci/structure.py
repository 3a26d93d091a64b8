"""Checks the source's structure. usage: structure.py includes | op-names | calls BUILD"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include its own headers and those of the folders before it.
ORDER = {
    "cli": [
        "util", "model", "oracle", "format", "graph", "tflite", "compile", "device", "target",
        "conform", "report", "export", "ops", "cmd",
    ],
    "lib": ["core", "simd", "math", "backends", "ops", "bindings"],
}

# The folders that may name an op: its family, the enum, and the reader and passes of models.
NAMES_OPS = ("cli/ops/", "cli/model/op.h", "cli/tflite/", "cli/compile/", "cli/graph/")


def sources(top: str) -> list[Path]:
    return sorted(path for path in Path(top).glob("*/**/*") if path.suffix in (".c", ".h", ".S"))


def backward_includes() -> Iterator[str]:
    for top, order in ORDER.items():
        for path in sources(top):
            if path.parts[1] not in order:
                yield f"{path}: its folder has no place in the order"
                continue
            later = order[order.index(path.parts[1]) + 1 :]
            for header in re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE):
                if header.split("/")[0] in later:
                    yield f"{path} includes {header}"


def named_ops() -> Iterator[str]:
    enum = Path("cli/model/op.h").read_text().partition("OP_COUNT")[0]
    ids = set(re.findall(r"\bOP_\w+", enum))
    for path in sources("cli"):
        if not str(path).startswith(NAMES_OPS):
            for name in sorted(ids.intersection(re.findall(r"\bOP_\w+", path.read_text()))):
                yield f"{path} names {name}"


def mutual_calls(build: str) -> Iterator[str]:
    """Pairs of the command's files that each call a function of the other."""
    objects = sorted(Path(build).glob("cli/libkarat_cli.a.p/*.o"))
    listing = subprocess.run(["nm", "-A", *objects], capture_output=True, text=True, check=True)
    symbols = [(line.partition(":")[0], *line.split()[-2:]) for line in listing.stdout.splitlines()]
    homes = {name: Path(file).stem for file, kind, name in symbols if kind == "T"}
    calls = {(Path(file).stem, homes.get(name)) for file, kind, name in symbols if kind == "U"}
    for caller, callee in sorted(call for call in calls if call[::-1] in calls):
        if callee is not None and caller < callee:
            yield f"{caller} and {callee} call each other"


def main() -> int:
    if sys.argv[1] == "calls":
        problems = list(mutual_calls(sys.argv[2]))
    else:
        problems = list({"includes": backward_includes, "op-names": named_ops}[sys.argv[1]]())
    print(*problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
