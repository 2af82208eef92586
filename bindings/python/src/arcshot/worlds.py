"""What a shot can hit, and what it reports."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from arcshot.vector import Vec3, VectorLike

if TYPE_CHECKING:
    from arcshot._core import Box, Heightmap, Plane, Sphere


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


Cast: TypeAlias = Callable[[Vec3, Vec3], Hit | None] | Callable[[Vec3, Vec3, float], Hit | None]
"""The game's ray cast: `cast(start, end)`. With a `CastOptions.radius`, it is `cast(start, end, radius)`."""

WorldPart: TypeAlias = "Plane | Sphere | Box | Heightmap | Cast"

World: TypeAlias = "WorldPart | Sequence[WorldPart]"
"""A shape, a heightmap or a cast; or a list or a tuple of those, with at most one cast."""
