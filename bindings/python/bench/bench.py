"""Time aims through Python beside the same in C++: bench.py RIVAL_LIBRARY. The two take turns."""

import ctypes
import sys
import timeit
from typing import Literal, NamedTuple

import numpy as np

import arcshot

AIMS_IN_A_ROUND = 500  # few, so that the best round is one that nothing interrupts
AIMS_IN_ALL = 100_000
HERE = (0.0, 0.0, 0.0)


class Case(NamedTuple):
    """A weapon, and the targets to give it."""

    name: str
    speed: float
    air_friction: float
    distance: float
    arc: Literal["low", "high"] = "low"
    target_speed: float = 0


CASES = [
    Case("rocket", 350, 0.000132, 3000),
    Case("rocket, high arc", 350, 0.000132, 3000, "high"),
    Case("rifle, moving target", 850, 0.001, 800, target_speed=10),
    Case("grenade", 20, 0.005, 25),
    Case("no drag", 200, 0, 3000),
]

rival = ctypes.CDLL(sys.argv[1]).time_aims
rival.restype = ctypes.c_double
ARRAY = np.ctypeslib.ndpointer(np.float64, flags="C")
rival.argtypes = [*[ctypes.c_double] * 2, *[ctypes.c_bool] * 2, ARRAY, *[ctypes.c_size_t] * 2, ARRAY]


def compare(case: Case, count: int, *, batch: bool) -> str:
    """Return the best nanoseconds for an aim in Python and in C++, and their ratio."""
    random = np.random.default_rng(1)
    positions = random.uniform((-0.3, 0.3, -0.02), (0.3, 1, 0.02), (count, 3)) * case.distance
    velocities = random.uniform(-1, 1, (count, 3)) * (case.target_speed, case.target_speed, 0)
    gun = arcshot.Solver(arcshot.Weapon(case.speed, case.air_friction))
    arc = case.arc
    points, motions = (
        ([tuple(row) for row in array.tolist()] for array in (positions, velocities))
        if not batch
        else ([], [])
    )
    moving = velocities if case.target_speed else None

    def in_python() -> None:
        if batch:
            gun.aim_batch(HERE, positions, arc, target_velocity=moving)
        elif case.target_speed:
            for point, motion in zip(points, motions, strict=True):
                gun.aim(HERE, point, arc, target_velocity=motion)
        else:
            for point in points:
                gun.aim(HERE, point, arc)

    passes = max(AIMS_IN_A_ROUND // count, 1)
    targets, times = np.hstack([positions, velocities]), np.zeros(count)
    python = native = float("inf")
    for _ in range(max(AIMS_IN_ALL // (count * passes), 3)):
        python = min(python, timeit.timeit(in_python, number=passes))
        native = min(
            native, rival(case.speed, case.air_friction, arc == "high", batch, targets, count, passes, times)
        )
    np.testing.assert_allclose(
        gun.aim_batch(HERE, positions, arc, target_velocity=velocities).time, times, atol=1e-3
    )
    scale = 1e9 / passes / count
    return f"{python * scale:.0f} / {native * scale:.0f} = {python / native:.2f}"


print("| ns for an aim: Python / C++ | one aim | batch of 100 | of 10,000 | of 1,000,000 |")
print("|---|---|---|---|---|")
for each in CASES:
    cells = [
        compare(each, AIMS_IN_A_ROUND, batch=False),
        *(compare(each, size, batch=True) for size in (100, 10_000, 1_000_000)),
    ]
    print(f"| {each.name} | {' | '.join(cells)} |", flush=True)
