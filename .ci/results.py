"""Reads reports for .ci/run. Usage: results.py counts TESTLOG | digests REPORT"""

import json
import re
import sys
from pathlib import Path

CRITERION = re.compile(r"Synthesis: Tested: \d+ \| Passing: (\d+) \| Failing: (\d+)")


def count(line: str) -> tuple[int, int]:
    """The tests that passed and failed within one of Meson's tests."""
    test = json.loads(line)
    output = test.get("stdout", "") + test.get("stderr", "")
    is_ok = test["result"] == "OK"
    if summary := CRITERION.search(output):
        passed, failed = int(summary[1]), int(summary[2])
    elif re.search(r"^1\.\.\d+$", output, re.MULTILINE):
        passed = len(re.findall(r"^ok [^#\n]*$", output, re.MULTILINE))
        failed = len(re.findall(r"^not ok ", output, re.MULTILINE))
    else:
        passed, failed = int(is_ok), 0
    # A crash or a skip is a failure, whatever the summary says.
    return passed, max(failed, int(not is_ok))


def main(mode: str, path: str) -> None:
    text = Path(path).read_text(encoding="utf-8")
    if mode == "counts":
        counts = [count(line) for line in text.splitlines()]
        print(sum(passed for passed, _ in counts), sum(failed for _, failed in counts))
    else:
        for case in json.loads(text)["cases"]:
            print(case["name"], case.get("digest"))


if __name__ == "__main__":
    main(*sys.argv[1:])
