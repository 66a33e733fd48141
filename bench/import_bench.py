"""Importing and building a real character, and indexing a large pack."""

from __future__ import annotations

import os
import shutil
import zipfile
from pathlib import Path

from harness import SHARED, project, seconds

IMPORTS = SHARED / "corpus" / "imports"
KNIGHT = IMPORTS / "kaykit-adventurers-1" / "Knight.glb"
PACK_SIZE = 1000


def time_knight(size_class: str) -> float:
    with project() as root:
        def import_once() -> float:
            shutil.rmtree(root / "imports", ignore_errors=True)
            return seconds(root, "import", str(KNIGHT), "--licence=CC0-1.0", "--class", size_class, "--force", runs=1)

        return min(import_once() for _ in range(9)) + seconds(root, "build")


def write_pack(root: Path) -> Path:
    """Real kit pieces of 130 to 730 triangles, repeated under different names."""
    pieces = [*sorted(IMPORTS.glob("kenney-*/*.glb")), *sorted(IMPORTS.glob("kaykit-dungeon/*.glb"))]
    with zipfile.ZipFile(root / "pack.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("License.txt", "CC0")
        archive.write(IMPORTS / "kenney-city" / "Textures" / "colormap.png", "Textures/colormap.png")
        for number in range(PACK_SIZE):
            archive.write(pieces[number % len(pieces)], f"piece_{number}.glb")
    recipe = root / "pack.toml"
    recipe.write_text(f'name = "bench"\nversion = "1"\nurl = "{(root / "pack.zip").as_uri()}"\n')
    return recipe


def main() -> None:
    if not KNIGHT.exists():
        print("import: skipped, as there is no ../shared/corpus/imports")
        return
    print(f"Knight, import and build:             {1000 * time_knight('character'):6.1f} ms (target 100)")
    print(f"Knight, reduced to 3,000 triangles:   {1000 * time_knight('prop'):6.1f} ms (target 100)")
    with project() as root:
        os.environ["KILN_PACK_CACHE"] = str(root / "packs")
        adding = seconds(root, "pack", "add", str(write_pack(root)), "--force", threads=2, runs=5)
        print(f"{PACK_SIZE} models, unpack and index:        {1000 * adding:6.1f} ms (target 1000)")
        print(f"{PACK_SIZE} models, search:                  {1000 * seconds(root, 'pack', 'search', '99'):6.1f} ms")


if __name__ == "__main__":
    main()
