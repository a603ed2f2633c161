"""Copies the licence notices of other projects from the packages that the build used.

    gather_notices.py FOLDER NAME=FILE...

FILE is any file of the project NAME, whose notices go to FOLDER/NAME. The exit status is 1 if
some were not found.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path


def find_in_debian(file: Path) -> list[Path]:
    if not shutil.which("dpkg-query"):
        return []
    # The database knows /usr/lib by its older name too.
    owners = subprocess.run(["dpkg-query", "--search", file, str(file).removeprefix("/usr")],
                            capture_output=True, text=True).stdout
    notice = Path("/usr/share/doc", owners.split(":")[0], "copyright")
    if not notice.is_file():
        return []
    # Debian's notices only point to the texts of the common licences.
    common = re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", notice.read_text("utf-8"))
    return [notice, *filter(Path.is_file, map(Path, sorted(set(common))))]


def find_in_conda(file: Path) -> list[Path]:
    for prefix in file.parents:
        for record in prefix.glob("conda-meta/*.json"):
            package = json.loads(record.read_text("utf-8"))
            if file.relative_to(prefix).as_posix() in package["files"]:
                return list(Path(package["extracted_package_dir"]).glob("info/licenses/*"))
    return []


def find_in_homebrew(file: Path) -> list[Path]:
    return [path for keg in file.parents if (keg / "INSTALL_RECEIPT.json").exists()
            for path in keg.iterdir() if re.match("LICEN[CS]E|COPYING|NOTICE", path.name)]


def find_in_pacman(file: Path) -> list[Path]:
    """As in MSYS2, whose programs spell paths unlike ours."""
    if not shutil.which("pacman"):
        return []
    owner = subprocess.run(["pacman", "-Qqo", file], capture_output=True, text=True).stdout.strip()
    listed = subprocess.run(["pacman", "-Qql", owner], capture_output=True, text=True).stdout
    names = re.findall(r"share/licenses/.*[^/\n]$", listed, re.MULTILINE)
    return [prefix / name for prefix in file.parents for name in names if (prefix / name).exists()]


def main() -> int:
    folder, status = Path(sys.argv[1]), 0
    for name, given in (argument.split("=", 1) for argument in sys.argv[2:]):
        file = Path(given).resolve()
        notices = (find_in_debian(file) or find_in_conda(file) or find_in_homebrew(file)
                   or find_in_pacman(file))
        if not notices:
            print(f"found no licence notice of {name} in the package of {file}", file=sys.stderr)
            status = 1
        for notice in notices:
            (folder / name).mkdir(parents=True, exist_ok=True)
            if notice.is_dir():
                shutil.copytree(notice, folder / name / notice.name, dirs_exist_ok=True)
            else:
                shutil.copy(notice, folder / name)
    return status


if __name__ == "__main__":
    sys.exit(main())
