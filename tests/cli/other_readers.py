"""Holds Karat's files to other programs' readers. other_readers.c runs it in a scratch folder."""

import itertools
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

import jsonschema
import numpy as np
import yaml

SCHEMAS = Path(__file__).parents[2] / "specs" / "schema"


def karat(*arguments: str) -> str:
    return subprocess.run(
        ["karat", *arguments], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def check_numpy() -> None:
    random = np.random.default_rng(1)
    codes = ["f2", "f4", "f8", "i1", "u1", "i2", "i4", "i8", "b1"]
    layouts = [("<", False, (1, 0)), (">", True, (2, 0)), ("<", True, (3, 0))]
    for code, (order, fortran, version) in itertools.product(codes, layouts):
        values = random.uniform(0, 120, (2, 3, 4)).astype(order + code)
        with Path("x.npy").open("wb") as file:
            np.lib.format.write_array(
                file, np.asfortranarray(values) if fortran else values, version
            )
        want = values.astype("f4" if code == "f8" else code).reshape(-1)
        karat("run", "reshape", "x=x.npy", "-p", "shape=[-1]", "-o", "y.npy")
        got = np.load("y.npy")
        assert got.dtype == want.dtype and np.array_equal(got, want), (code, order)
        tensor = json.loads(karat("run", "reshape", "x=y.npy", "-p", "shape=[-1]"))
        assert np.array_equal(np.array(tensor["data"], tensor["dtype"]), want), code


def check_yaml() -> None:
    names = ["no", "1e3", "null", "0x10", "2024-01-02", "a: b # c", " *x ", "é\u2028\x85", "=", "y"]
    values = [1e-5, 1e20, -0.0, 1e-45]
    case = {"op": "clamp", "params": {"max": 1e30}, "inputs": {"x": values}}
    Path("in.yaml").write_text(
        yaml.safe_dump_all({"name": name, "note": name, **case} for name in names)
    )
    karat("gen", "in.yaml", "--out", "out")
    specs = [yaml.safe_load(path.read_bytes()) for path in Path("out").rglob("*.yaml")]
    assert sorted(spec["name"] for spec in specs) == sorted(names)
    for spec in specs:
        assert spec["note"] == spec["name"] and spec["params"] == {"max": 1e30}
        assert repr(spec["expect"]["data"]) == repr(values)


def check_rule(op: str, entry: str, schema: dict[str, Any]) -> None:
    """The schema's rule for an op says what `karat ops --markdown` does."""
    (rule,) = (
        rule["then"] for rule in schema["allOf"] if op in rule["if"]["properties"]["op"]["enum"]
    )
    inputs, params = rule["properties"]["inputs"], rule["properties"]["params"]
    (listed,) = re.findall(r"^- Inputs: (.*)$", entry, re.MULTILINE)
    if not listed.endswith("..."):
        assert listed.replace(" (optional)", "").split(", ") == inputs["propertyNames"]["enum"], op
        assert [name for name in listed.split(", ") if " " not in name] == inputs["required"], op
    rows = re.findall(r"^\| `(\w+)` \| (.*?) \| (.*?) \|", entry, re.MULTILINE)
    assert [row[0] for row in rows] == params.get("propertyNames", {}).get("enum", []), op
    assert [row[0] for row in rows if row[2] == "required"] == params.get("required", []), op
    for name, takes, _ in rows:
        words = schema["properties"]["params"]["properties"][name].get("enum")
        assert words is None or words == re.split(", | or ", takes), name


def check_schemas() -> None:
    tensor, spec = (
        json.loads((SCHEMAS / f"{name}.schema.json").read_text()) for name in ("tensor", "spec")
    )
    for schema in tensor, spec:
        jsonschema.Draft7Validator.check_schema(schema)
    assert all(spec["definitions"][name] == part for name, part in tensor["definitions"].items())
    tensors, specs = jsonschema.Draft7Validator(tensor), jsonschema.Draft7Validator(spec)
    entries = dict(
        re.findall(
            r"^### (\w+)\n(.*?\n```\n)", karat("ops", "--markdown"), re.MULTILINE | re.DOTALL
        )
    )
    assert sorted(entries) == sorted(spec["properties"]["op"]["enum"])
    for op, entry in entries.items():
        check_rule(op, entry, spec)
        (example,) = re.findall(r"^karat run (.*)$", entry, re.MULTILINE)
        tensors.validate(json.loads(karat("run", *shlex.split(example))))
    karat("gen", "all", "--count", "3", "--max-bytes", "400", "--out", "out")
    written = [yaml.safe_load(path.read_bytes()) for path in Path("out").rglob("*.yaml")]
    assert {case["op"] for case in written} == set(entries)
    for case in written:
        specs.validate(case)
    assert not tensors.is_valid({"dtype": "int9", "data": [1]})
    assert not specs.is_valid({"op": "neg", "inputs": {"x": 1}, "params": {"stride": 1}})


if __name__ == "__main__":
    {"numpy": check_numpy, "yaml": check_yaml, "schemas": check_schemas}[sys.argv[1]]()
