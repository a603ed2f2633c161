"""edit.py IN OUT CODE: changes a native asset of format 2 by running CODE.

CODE sees `asset`, each stage by its name, and `replace(stage, old, new)` for the
text of a shader. SCHEMA=FILE writes the result by another schema.
"""
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile

SCHEMA = pathlib.Path(__file__).parents[4] / "lib/Target/Flutter/Asset.fbs"


def replace(stage: dict[str, list[int]], old: str, new: str) -> None:
    text = bytes(stage["code"]).decode()
    assert old in text, f"{old!r} is not in\n{text}"
    stage["code"] = list(text.replace(old, new).encode())


def main(source: str, output: str, code: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = pathlib.Path(folder, "asset")
        shutil.copy(source, file.with_suffix(".bin"))
        subprocess.run(["flatc", "--json", "--strict-json", "-o", folder, SCHEMA, "--",
                        file.with_suffix(".bin")], check=True)
        asset = json.loads(file.with_suffix(".json").read_text())
        exec(code, {"asset": asset, "replace": replace, **asset})
        file.with_suffix(".json").write_text(json.dumps(asset))
        subprocess.run(["flatc", "--binary", "--unknown-json", "-o", folder,
                        os.environ.get("SCHEMA", SCHEMA), file.with_suffix(".json")], check=True)
        shutil.copy(file.with_suffix(".bin"), output)


if __name__ == "__main__":
    main(*sys.argv[1:])
