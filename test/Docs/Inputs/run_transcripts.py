"""Runs the commands in a page's console blocks, and compares what they print.

`...` matches any text within a line, and alone on a line any lines.
"""

import re
import subprocess
import sys
from pathlib import Path


def matches(shown: list[str], printed: list[str]) -> bool:
    if not shown:
        return not printed
    if shown[0] == "...":
        return any(matches(shown[1:], printed[skipped:]) for skipped in range(len(printed) + 1))
    pattern = ".*".join(map(re.escape, shown[0].split("...")))
    return bool(printed and re.fullmatch(pattern, printed[0])) and matches(shown[1:], printed[1:])


def main() -> None:
    blocks = re.findall(r"```console\n(.*?)```", Path(sys.argv[1]).read_text(), re.DOTALL)
    steps = re.split(r"^\$ ", "".join(blocks), flags=re.MULTILINE)[1:]
    for step in steps:
        command, *shown = step.splitlines()
        result = subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True)
        if result.returncode or not matches(shown, result.stdout.splitlines()):
            sys.exit(f"not as shown: {command}\n{result.stdout}")
    print(f"{len(steps)} commands are as shown")


if __name__ == "__main__":
    main()
