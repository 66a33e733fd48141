"""Whole projects: cold, unchanged and barely changed builds, `watch`, and loading from a large vault."""

from __future__ import annotations

import random
import re
import subprocess
import time
from pathlib import Path

from harness import BUILD, KILN, SOURCE, environment, peak_megabytes, project, seconds

THREADS = 2
COLORS = ["red", "blue", "gold", "green", "teal", "orange", "brown", "white"]
BEAN = (SOURCE / "data/new/bean.kiln.yaml").read_text()


def random_part(dice: random.Random) -> str:
    at = [round(dice.uniform(-0.3, 0.3), 3), round(dice.uniform(0.3, 0.9), 3), round(dice.uniform(-0.3, 0.3), 3)]
    size = round(dice.uniform(0.1, 0.3), 3)
    shape = dice.choice([
        f"sphere: {{ at: {at}, radius: {size} }}",
        f"ellipsoid: {{ at: {at}, radii: [{size}, 0.2, 0.12] }}",
        f"box: {{ at: {at}, size: [{size}, 0.4, 0.3] }}",
        f"capsule: {{ from: [0, 0.2, 0], to: {at}, radius: {size / 2} }}",
        f"torus: {{ at: {at}, radius: {size}, thickness: 0.05 }}",
        f"cylinder: {{ at: {at}, radius: {size}, height: 0.3 }}",
    ])
    extra = dice.choice(["", "", ", blend: 0.06", ", blend: 0.03, mirror: x", ", noise: { amount: 0.02 }",
                         ", pattern: { type: stripes, color: black, size: 0.2 }"])
    return f"  - {{ color: {dice.choice(COLORS)}, {shape}{extra} }}\n"


def random_model(index: int) -> str:
    """Every fifth is a rigged, animated character; the rest are props. No two have the same geometry."""
    dice = random.Random(index)
    if index % 5 == 0:
        return BEAN.replace("radius: 0.28,", f"radius: {0.26 + index * 2e-5:.5f},")
    extra = dice.choice(["", "", "lod: [400]\n", "variants: { cold: { swap: { red: blue } } }\n"])
    parts = "".join(random_part(dice) for _ in range(dice.randint(3, 12)))
    return f"origin: base\nbudget: {dice.choice([800, 1500, 3000, 6000])}\n{extra}parts:\n{parts}"


def generate(root: Path, count: int) -> None:
    for index in range(count):
        (root / f"models/m{index}.kiln.yaml").write_text(random_model(index))


def after_a_color_edit(root: Path) -> float:
    model = root / "models/m0.kiln.yaml"
    text = model.read_text()
    times = []
    for shade in range(9):
        model.write_text(text.replace("color: teal", f'color: "#10{shade}0a0"'))
        times.append(seconds(root, "build", threads=THREADS, runs=1, cold=False))
    return min(times)


def from_save_to_glb(root: Path) -> float:
    """The median, over edits of the bean's shape that are saved by rename."""
    model, glb = root / "models/m0.kiln.yaml", root / "build/models/m0.glb"
    times = []
    with subprocess.Popen([KILN, "watch", "--json"], cwd=root, env=environment(root, THREADS),
                          stdout=subprocess.PIPE) as watch:
        assert watch.stdout
        try:
            watch.stdout.readline()
            for edit in range(9):
                time.sleep(0.1)
                before, saved = glb.stat().st_ino, model.with_name(".saved")
                saved.write_text(BEAN.replace("radius: 0.28,", f"radius: 0.3{edit}1,"))
                started = time.perf_counter()
                saved.rename(model)
                while glb.stat().st_ino == before:
                    assert watch.poll() is None
                    time.sleep(0.0005)
                times.append(time.perf_counter() - started)
                watch.stdout.readline()
        finally:
            watch.terminate()
    return sorted(times)[len(times) // 2]


def from_vault_to_model(root: Path) -> float:
    settings = root / "kiln.toml"
    settings.write_text(re.sub(r"export = .*", 'export = ["kmdl"]', settings.read_text()))
    seconds(root, "build", threads=THREADS, runs=1, cold=False)
    models = len(list(root.glob("build/models/*.kmdl")))
    for index in range(10_000 - models):
        (root / f"build/models/filler_{index}.ktex").write_text(f"{index}\n" * 100)
    subprocess.run([KILN, "vault", "pack", "build", "--ext", "kmdl", "--ext", "ktex"], cwd=root, check=True,
                   stdout=subprocess.DEVNULL)
    command = [str(BUILD / "bench/vault_load"), str(root / "build.vault"), "models/m0.kmdl"]
    return min(float(subprocess.check_output(command)) for _ in range(9))


def main() -> None:
    print("\nGenerated projects on two threads. Targets for 200: cold 5 s, unchanged 30 ms, a colour edit 50 ms")
    print(f"{'models':>6} {'cold':>9} {'unchanged':>10} {'colour':>10} {'peak memory':>12}")
    for count in (200, 2000):
        with project() as root:
            generate(root, count)
            megabytes = peak_megabytes(root, "build", threads=THREADS)
            cold = seconds(root, "build", threads=THREADS, runs=3 if count == 200 else 1)
            unchanged = seconds(root, "build", threads=THREADS, cold=False)
            print(f"{count:>6} {cold:>7.2f} s {unchanged * 1e3:>7.1f} ms {after_a_color_edit(root) * 1e3:>7.1f} ms"
                  f" {megabytes:>9.0f} MB", flush=True)
    with project() as root:
        generate(root, 200)
        print(f"From saving the bean to its .glb, under watch: {from_save_to_glb(root) * 1e3:.1f} ms (target 100)")
        print(f"Opening a vault of 10,000 files and loading it: {from_vault_to_model(root) * 1e3:.2f} ms (target 2)")


if __name__ == "__main__":
    main()
