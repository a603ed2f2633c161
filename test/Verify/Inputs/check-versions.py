"""Check each case of versions.metal at its first version and the one before."""
import re
import subprocess
import sys
from pathlib import Path

VERSIONS = "1.2 2.0 2.1 2.2 2.3 2.4 3.0 3.1 3.2 4.0".split()
CASE = re.compile(r"//--- macOS (\S+), iOS (\S+)\n((?:(?!//---).*\n)*)")


def check(path: Path, code: str, version: str, platform: str) -> str:
    path.write_text(f"// Metal Shading Language {version} for {platform}\n"
                    f"#include <metal_stdlib>\nusing namespace metal;\n{code}")
    result = subprocess.run(["shader-verify", "--check-only", "--source", path],
                            stdout=subprocess.PIPE, text=True)
    return result.stdout.split("\n")[0]


def main(cases: Path, scratch: Path) -> int:
    found = CASE.findall(cases.read_text())
    wrong = cases.read_text().count("//---") - len(found)
    for mac, ios, code in found:
        # Where the platforms agree, one stands for both.
        for first, platform in {ios: "iOS", mac: "macOS"}.items():
            expected = {first: ": valid"}
            if index := VERSIONS.index(first):
                expected[VERSIONS[index - 1]] = f"needs MSL {first} on {platform}"
            for version, text in expected.items():
                if text not in (message := check(scratch, code, version, platform)):
                    print(f"{code}at {version} for {platform}: {message}")
                    wrong += 1
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
