"""What every benchmark shares: throwaway projects, and timing the real program."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
SHARED = SOURCE.parent / "shared"  # optional; say so when a benchmark is skipped without it
BUILD = Path(os.environ.get("KILN_BUILD", SOURCE / "build"))
KILN = BUILD / "kiln"


@contextmanager
def project(copy_of: Path | None = None) -> Iterator[Path]:
    """A fresh project, or a writable copy of one."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch) / "project"
        if copy_of:
            shutil.copytree(copy_of, root)
            subprocess.run(["chmod", "-R", "u+w", root], check=True)
        else:
            subprocess.run([KILN, "init", root], check=True, stdout=subprocess.DEVNULL)
        yield root


def make_cold(root: Path) -> None:
    for made in (".kiln-cache", "build", "previews"):
        shutil.rmtree(root / made, ignore_errors=True)


def environment(root: Path, threads: int) -> dict[str, str]:
    return {**os.environ, "KILN_JOBS": str(threads), "KILN_CACHE": str(root / ".kiln-cache")}


def seconds(root: Path, *arguments: str, threads: int = 1, runs: int = 9, cold: bool = True) -> float:
    """The least wall time of the whole process."""
    times = []
    for _ in range(runs):
        if cold:
            make_cold(root)
        settings = environment(root, threads)
        started = time.perf_counter()
        subprocess.run([KILN, *arguments], cwd=root, env=settings, check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - started)
    return min(times)


def peak_megabytes(root: Path, *arguments: str, threads: int = 1) -> float:
    make_cold(root)
    run = subprocess.run(["/usr/bin/time", "-f", "%M", str(KILN), *arguments], cwd=root, env=environment(root, threads),
                         check=True, capture_output=True, text=True)
    return int(run.stderr.split()[-1]) / 1024
