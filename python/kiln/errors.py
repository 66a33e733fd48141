"""What is wrong with a project or a model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    """An error or a warning, as `kiln lint` gives it. What is unknown is empty or 0."""

    rule: str
    is_error: bool
    path: str
    line: int
    column: int
    where: str
    cause: str
    fix: str

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return ": ".join(filter(None, [place, self.rule, self.cause])) + (f" ({self.fix})" if self.fix else "")


class KilnError(Exception):
    """A model could not be loaded."""

    def __init__(self, message: str, findings: Sequence[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = tuple(findings)
