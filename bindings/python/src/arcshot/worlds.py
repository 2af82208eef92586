"""What a shot can hit."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from arcshot._core import Box, Heightmap, Plane, Sphere
from arcshot.hits import Hit
from arcshot.vector import Vec3

Cast: TypeAlias = Callable[[Vec3, Vec3], Hit | None] | Callable[[Vec3, Vec3, float], Hit | None]
"""The game's ray cast: `cast(start, end)`. With a `CastOptions.radius`, it is `cast(start, end, radius)`."""

WorldPart: TypeAlias = Plane | Sphere | Box | Heightmap | Cast

World: TypeAlias = WorldPart | Sequence[WorldPart]
"""A shape, a heightmap or a cast; or a list or a tuple of those, with at most one cast."""
