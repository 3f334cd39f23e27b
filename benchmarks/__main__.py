"""Time ldaproto beside its peers, and store the figures that the book's page on speed shows.

    python -m benchmarks [sampling] [scoring] [command] [plain] [consensus] [effects]

Use a quiet machine. MALLET is timed if it is on the PATH. The corpora are downloaded once.
"""

import json
import platform
import re
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import psutil

from ldaproto._utils.resources import DATA
from ldaproto._utils.simd import native_width


def machine() -> str:
    """The hardware and the versions that matter."""
    info = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    found = re.search(r"cpu family\s*: (\d+)\nmodel\s*: (\d+)\nmodel name\s*: (.*)", info)
    name = f"{found[3]} (family {found[1]}, model {found[2]})" if found else platform.machine()
    vectors = "AVX-512" if native_width() == 16 else "no AVX-512"
    tools = ", ".join(f"{p} {version(p)}" for p in ("numba", "tomotopy", "scikit-learn", "topica"))
    return (
        f"{name}, {vectors}, {psutil.cpu_count()} cores; Python "
        f"{platform.python_version()}, {tools}"
    )


if __name__ == "__main__":
    for part in sys.argv[1:] or ["sampling", "scoring", "command", "plain", "consensus", "effects"]:
        rows = []
        for row in import_module(f"benchmarks.{part}").measure():
            print(row, flush=True)
            rows.append(row)
        text = json.dumps({"machine": machine(), "rows": rows}, indent=1)
        (DATA / "benchmarks" / f"{part}.json").write_text(text + "\n")
