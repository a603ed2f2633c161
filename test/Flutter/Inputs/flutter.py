"""Stands in for the two things that Flutter's tool does with a transformer.

  flutter.py get                   resolve the project's packages, offline
  flutter.py ASSET OUT [ARG]...    transform ASSET, and keep the results as OUT and OUT.d
"""
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DART = os.environ["DART"]
PACKAGE = Path(__file__).resolve().parents[3] / "flutter" / "shader_dialect"


def get() -> int:
    """The tests' pubspecs expect the package beside the project."""
    shutil.copytree(PACKAGE, "../shader_dialect", dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns(".dart_tool", "pubspec.lock"))
    return subprocess.run([DART, "pub", "get", "--offline"], stdout=subprocess.DEVNULL).returncode


def transform(asset: Path, result: str, arguments: list[str]) -> int:
    step = int(os.environ.get("EARLIER_TRANSFORMERS", "0"))
    with tempfile.TemporaryDirectory() as folder:
        copy, output = (f"{folder}/{asset.name}-transformOutput{number}{asset.suffix}"
                        for number in (step, step + 1))
        shutil.copy(asset, copy)
        status = subprocess.run(
            [DART, "run", "shader_dialect", f"--input={copy}", f"--output={output}", *arguments],
            env={**os.environ, "FLUTTER_BUILD_MODE": "release"}).returncode
        os.remove(copy)
        if status == 0:
            shutil.move(output, result)
            shutil.move(output + ".d", result + ".d")
        if os.listdir(folder):
            print("left behind:", *os.listdir(folder), file=sys.stderr)
            os.abort()
        return status


if __name__ == "__main__":
    sys.exit(get() if sys.argv[1:] == ["get"]
             else transform(Path(sys.argv[1]), sys.argv[2], sys.argv[3:]))
