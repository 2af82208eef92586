"""Positions, velocities and directions."""

from typing import Any, NamedTuple, Protocol


class Vec3(NamedTuple):
    """A vector in the game's own coordinates. For arithmetic, pass it to `numpy.array`."""

    x: float
    y: float
    z: float


class VectorLike(Protocol):
    """Three numbers in a tuple, a list, an array or another sequence. With two, z is 0."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> Any: ...
