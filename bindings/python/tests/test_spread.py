"""Without gravity the shots fly straight, so a small normal spread makes a normal pattern at the target."""

import math

import numpy as np
import pytest
from pytest import approx

import arcshot
from arcshot import Box, Disc, Sphere

GUN = arcshot.Solver(arcshot.Weapon(100, max_flight_time=5), arcshot.Environment(gravity=0))
HERE = (0, 0, 0)
TARGET = (0, 100, 0)
SHOT = GUN.aim(HERE, TARGET)
SPREAD = arcshot.Spread(math.degrees(0.01), math.degrees(0.01))  # 1 m at the target
WITHIN_A_METRE = 1 - math.exp(-0.5)


@pytest.mark.parametrize(
    ("target", "chance"),
    [
        (Sphere(TARGET), WITHIN_A_METRE),
        (Disc(TARGET), WITHIN_A_METRE),
        (arcshot.Blast(TARGET, 1, (0, -1, 0)), WITHIN_A_METRE),
        (Box(TARGET, (1, 0, 1)), math.erf(math.sqrt(0.5)) ** 2),
    ],
)
def test_the_chance_to_hit_each_shape(target, chance):
    assert GUN.hit_chance(SHOT, SPREAD, target) == approx(chance, abs=0.01)


def test_a_cone_is_filled_evenly():
    assert GUN.hit_chance(SHOT, SPREAD.replace(shape="cone"), Disc(TARGET, 0.5)) == approx(0.25, abs=0.01)


def test_a_solution_remembers_how_its_target_moves():
    motion = {"target_velocity": (0, 20, 0), "delay": 1}
    shot = GUN.aim(HERE, (0, 60, 0), arcshot.Mount(), **motion)
    assert GUN.hit_chance(shot, SPREAD, Disc((0, 60, 0))) == approx(WITHIN_A_METRE, abs=0.01)


def test_cover_hides_half_of_the_target():
    def wall(start, end):
        if not start.y < 90 <= end.y:
            return None
        fraction = (90 - start.y) / (end.y - start.y)
        return (fraction, (0, -1, 0)) if start.z + fraction * (end.z - start.z) < 0 else None

    for world in (wall, Box((0, 90, -10), (10, 0, 10))):
        assert GUN.hit_chance(SHOT, SPREAD, Disc(TARGET), world) == approx(WITHIN_A_METRE / 2, abs=0.01)


def test_the_beaten_zone():
    zone = GUN.beaten_zone(SHOT, SPREAD, share=WITHIN_A_METRE, faces_shot=True)
    assert (zone.major_radius, zone.minor_radius) == approx((1, 1), abs=0.01)
    assert math.dist(zone.point_at(30), TARGET) == approx(1, abs=0.01)


def test_drawn_shots_scatter_as_the_spread_says():
    points = np.array([GUN.draw_shot(SHOT, SPREAD, seed).at(1).position for seed in range(2000)])
    assert points.std(axis=0) == approx((1, 0, 1), abs=0.05)
    assert GUN.draw_shot(SHOT, SPREAD, 7).at(1).position == tuple(points[7])


@pytest.mark.parametrize("mount", [(), (arcshot.Mount(),)])
def test_a_near_miss(mount):
    nearest = GUN.fly(GUN.near_miss(HERE, TARGET, *mount, distance=2, side=0)).closest_approach(TARGET)
    assert nearest.offset == approx((0, 0, 2), abs=0.05)
