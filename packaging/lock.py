"""Write packaging/requirements.txt, the pinned versions for every platform, from pyproject.toml. Needs uv.

python packaging/lock.py [--upgrade]
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "packaging" / "requirements.txt"
HEADER = "# Written by packaging/lock.py. Complete but for CUDA, so it is installed with --no-deps.\n"

# What PyPI's Linux build of torch needs and the CPU build does not.
_CUDA = re.compile(r"(nvidia-|cuda-|triton==)")


def main() -> None:
    command = ["uv", "pip", "compile", "pyproject.toml", "--extra", "test", "--universal", "--python-version", "3.11"]
    options = ["--no-header", "--no-annotate", "--quiet", "--output-file", str(LOCK), *sys.argv[1:]]
    subprocess.run([*command, *options], cwd=ROOT, check=True)
    lines = LOCK.read_text(encoding="utf-8").splitlines(keepends=True)
    LOCK.write_text(HEADER + "".join(line for line in lines if not _CUDA.match(line)), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
