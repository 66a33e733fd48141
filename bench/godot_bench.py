"""What the Godot export, the atlas, occlusion and collision add to a cold build of the examples."""

from __future__ import annotations

import harness

GODOT = 'export = ["glb", "godot"]\n'
CASES = (
    ("glb only", "", ""),
    ("with Godot scenes", GODOT, ""),
    ("and vertex_colors", GODOT + "vertex_colors = true\n", ""),
    ("and atlas", GODOT + "atlas = true\n", ""),
    ("and atlas_ao", GODOT + "atlas = true\natlas_ao = true\n", ""),
    ("and collision: parts", GODOT, "collision: parts\n"),
    ("and collision: mesh", GODOT, "collision: mesh\n"),
)
MODELS = ("fox", "submarine", "toadstool")


def main() -> None:
    for name, settings, model_text in CASES:
        with harness.project(harness.SOURCE / "examples") as root:
            (root / "kiln.toml").write_text('default_palette = "meadow"\n' + settings)
            if not settings:
                (root / "project.godot").unlink()
            for model in MODELS:
                path = root / f"models/{model}.kiln.yaml"
                path.write_text(model_text + path.read_text())
            print(f"{name}: {harness.seconds(root, 'build', *MODELS) * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
