"""What a cast reports, and what a flight makes of it."""

from typing import Any, NamedTuple

from arcshot.vector import Vec3, VectorLike


class Hit(NamedTuple):
    """What a cast reports: the first surface on its segment."""

    fraction: float
    """Of the way along the segment, from 0 to 1."""
    normal: VectorLike
    """Of the surface. It may have any length, and face either way."""
    body: object = None
    """What was hit. It comes back in the `Impact`."""


class Impact(NamedTuple):
    """Where a shot meets a world."""

    position: Vec3
    """On the surface; for a ball, its centre."""
    normal: Vec3
    """A unit vector that faces the shot."""
    velocity: Vec3
    """On arrival."""
    time: float
    """Seconds since the launch."""
    body: Any
    """The shape or the heightmap that was hit, or the `body` of a cast's `Hit`."""
