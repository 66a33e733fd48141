"""Validating real aircraft, beside Khronos's gltf-validator."""

from __future__ import annotations

import subprocess
import time

from harness import SHARED, SOURCE, seconds

CORPUS = SHARED / "corpus/aircraft"
RUNS = 5


def peer(files: list[str], passes: int) -> tuple[float, float]:
    """The seconds of the whole process, and of its fastest pass."""
    started = time.perf_counter()
    run = subprocess.run(["node", str(SOURCE / "bench/validate_peer.mjs"), str(passes), *files], check=True,
                         stdout=subprocess.PIPE)
    return time.perf_counter() - started, float(run.stdout)


def main() -> None:
    print("\nValidating the aircraft corpus (target: 5 times as fast as gltf-validator)")
    if not CORPUS.is_dir():
        print(f"skipped: there is no {CORPUS}")
        return
    files = [str(path) for path in sorted(CORPUS.glob("*/*.glb"))]
    ours = seconds(CORPUS, "validate", "--profile", "aircraft", *files, cold=False)
    print(f"{f'kiln, {len(files)} files, one thread':<36}{ours * 1000:>8.1f} ms")
    whole = min(peer(files, 1)[0] for _ in range(RUNS))
    for title, theirs in ("gltf-validator, the whole process", whole), ("gltf-validator, warm", peer(files, RUNS)[1]):
        print(f"{title:<36}{theirs * 1000:>8.1f} ms{theirs / ours:>8.1f} x")


if __name__ == "__main__":
    main()
