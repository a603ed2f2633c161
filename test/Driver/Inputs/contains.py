"""Fails unless the first JSON file has all the keys and values of the second."""

import json
import sys
from pathlib import Path
from typing import Any


def check(new: Any, old: Any, path: str) -> None:
    if isinstance(old, dict):
        for key, value in old.items():
            check(new[key], value, f"{path}.{key}")
    elif isinstance(old, list) and len(new) == len(old):
        for index, value in enumerate(old):
            check(new[index], value, f"{path}[{index}]")
    elif new != old:
        sys.exit(f"{path} is {new}, and was {old}")


today, stored = (json.loads(Path(name).read_text()) for name in sys.argv[1:])
check(today, stored, "")
