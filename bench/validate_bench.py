"""Validating real aircraft, beside Khronos's gltf-validator, and building our own."""

from __future__ import annotations

import subprocess
import time

from harness import KILN, SHARED, SOURCE, project, seconds

CORPUS = SHARED / "corpus/aircraft"
RUNS = 5


def peer(files: list[str], passes: int) -> tuple[float, float]:
    """The seconds of the whole process, and of its fastest pass."""
    started = time.perf_counter()
    run = subprocess.run(["node", str(SOURCE / "bench/validate_peer.mjs"), str(passes), *files], check=True,
                         stdout=subprocess.PIPE)
    return time.perf_counter() - started, float(run.stdout)


def validate_corpus() -> None:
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


def build_fighters() -> None:
    print("\nBuilding an aircraft with all its files, on 1 and 2 threads (target: 300 ms)")
    for style in "swept", "delta", "straight":
        with project() as root:
            for words in (["config", "set", "export", '["aircraft"]'],
                          ["new", "model", "jet", "--template", "aircraft", "--wing-style", style, "--lod"]):
                subprocess.run([str(KILN), *words], cwd=root, check=True, stdout=subprocess.DEVNULL)
            one, two = (1000 * seconds(root, "build", threads=threads, runs=RUNS) for threads in (1, 2))
            print(f"{style:<36}{one:>8.1f} ms{two:>8.1f} ms")


def main() -> None:
    validate_corpus()
    build_fighters()


if __name__ == "__main__":
    main()
