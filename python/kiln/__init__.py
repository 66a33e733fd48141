"""Kiln's terrains in Python: `kiln.terrain.load(project, name)`."""

from kiln import terrain
from kiln.errors import Finding, KilnError

__all__ = ["Finding", "KilnError", "terrain"]
