"""Why a call has no answer. Each message is a sentence that names the cause."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from arcshot._core import Solution
    from arcshot.hits import Impact


class Status(enum.IntEnum):
    """How a call ended. A batch has one for each aim, and each failure has an exception of its own."""

    OK = 0
    OUT_OF_RANGE = 1
    NO_SUCH_ARC = 2
    OUTSIDE_LIMITS = 3
    BLOCKED = 4
    INVALID_INPUT = 5
    NO_CONVERGENCE = 6

    def __repr__(self) -> str:
        return f"arcshot.errors.Status.{self.name}"


class ArcshotError(Exception):
    """The base of this package's exceptions."""

    status: ClassVar[Status]


class InvalidInputError(ArcshotError, ValueError):
    """An argument, a setting or a file makes no sense. The message names what to correct."""

    status = Status.INVALID_INPUT


class NoConvergenceError(ArcshotError, ArithmeticError):
    """No answer could be confirmed. The message says what to try."""

    status = Status.NO_CONVERGENCE


class NoSolutionError(ArcshotError):
    """The input is valid, but what it asks for cannot be done."""

    needed_shot: Solution | None = None
    """The shot that would hit but for a mount's limits or an obstacle: the one to turn toward, or to draw."""


class OutOfRangeError(NoSolutionError):
    """No shot gets there within the weapon's `max_flight_time`, or the place is off the map."""

    status = Status.OUT_OF_RANGE


class NoSuchArcError(NoSolutionError):
    """The target can be hit, but not on the arc that was asked for."""

    status = Status.NO_SUCH_ARC


class OutsideLimitsError(NoSolutionError):
    """The mount cannot point that way."""

    status = Status.OUTSIDE_LIMITS


class BlockedError(NoSolutionError):
    """The shot hits something else first."""

    status = Status.BLOCKED

    obstacle: Impact | None = None
    """What an aim through a world would hit instead."""


_BY_STATUS: dict[Status, type[ArcshotError]] = {
    error.status: error
    for error in (
        OutOfRangeError,
        NoSuchArcError,
        OutsideLimitsError,
        BlockedError,
        InvalidInputError,
        NoConvergenceError,
    )
}
