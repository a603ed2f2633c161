"""Run cases like those of refusals.metal through `--check-only`."""
import re
import subprocess
import sys
from pathlib import Path

PRELUDE = "#include <metal_stdlib>\nusing namespace metal;\n"
CASE = re.compile(r"//--- (\S+)\n// expect: (.*)\n"
                  r"// repair: `(.*?)` -> `(.*?)`\n((?:(?!//---).*\n)*)")


def check(path: Path, code: str) -> tuple[int, str]:
    path.write_text(PRELUDE + code)
    result = subprocess.run(["shader-verify", "--check-only", "--source", path],
                            stdout=subprocess.PIPE, text=True)
    return result.returncode, result.stdout.split("\n")[0]


def main(cases: Path, scratch: Path) -> int:
    found = CASE.findall(cases.read_text())
    wrong = cases.read_text().count("//---") - len(found)
    for name, expected, old, new, code in found:
        status, message = check(scratch, code)
        if status != 1 or not re.search(expected, message):
            print(f"{name}: expected '{expected}': {message}")
            wrong += 1
        status, message = check(scratch, code.replace(old, new, 1))
        if status != 0:
            print(f"{name}: after its repair: {message}")
            wrong += 1
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
