"""The shot leaves at (0, 10, 10) without drag, at a gravity of 10, so it lands 20 m away after 2 s."""

import math

import numpy as np
import pytest
from pytest import approx

import arcshot
from arcshot import Bouncing, CastOptions, Hit, Plane

GUN = arcshot.Solver(arcshot.Weapon(), arcshot.Environment(gravity=10))
FLIGHT = GUN.fly((0, 0, 0), (0, 10, 10))


def floor(start, end, radius=0.0):
    if start.z < radius or end.z >= radius:
        return None
    return Hit((start.z - radius) / (start.z - end.z), (0, 0, 1), "floor")


FLOORS = [Plane(), floor, arcshot.Heightmap(np.zeros((2, 2)), 200, west=-50, south=-50)]


def test_open_air():
    assert FLIGHT.at(0.5).velocity == approx((0, 10, 5))
    assert FLIGHT.apex().position == approx((0, 10, 5))
    assert FLIGHT.landing(-15).time == approx(3)
    nearest = FLIGHT.closest_approach((3, 20, 5), (0, -10, 0))
    assert (nearest.distance, nearest.time) == approx((3, 1), abs=1e-3)


@pytest.mark.parametrize("world", FLOORS)
def test_an_impact(world):
    impact = FLIGHT.impact(world)
    assert (*impact.position, *impact.normal, impact.time) == approx((0, 20, 0, 0, 0, 1, 2), abs=1e-3)
    assert impact.body == ("floor" if world is floor else world)
    assert FLIGHT.impact(world, options=CastOptions(until=1)) is None
    assert FLIGHT.obstacle(world, 2) is None
    assert FLIGHT.obstacle(world, 3).time == approx(2, abs=1e-3)


def test_the_nearest_part_of_a_world_is_named():
    balls = [arcshot.Sphere((0, 10, 9)), arcshot.Sphere((0, 10, 5))]
    assert FLIGHT.impact([floor, *balls, arcshot.Box((0, 15, 0), (9, 1, 9))]).body is balls[1]
    assert FLIGHT.impact([], options=CastOptions(until=5)) is None


def test_a_ball_s_radius_reaches_the_cast():
    drop = GUN.fly((0, 0, 5), (0, 0, 0))
    assert drop.impact(floor, options=CastOptions(radius=0.5)).position.z == approx(0.5)


@pytest.mark.parametrize("world", FLOORS)
def test_each_bounce_is_half_as_long(world):
    times = []
    rule = Bouncing(0.5, 0, most_bounces=2)
    end = FLIGHT.bounce(
        world, rule, on_bounce=lambda impact, velocity: times.append((impact.time, velocity.z))
    )
    np.testing.assert_allclose(times, [(2, 5), (3, 2.5)], atol=2e-3)
    assert (end.ending, end.bounces) == ("bounce_limit", 2)
    assert end.position == approx((0, 35, 0), abs=0.02)


def test_a_surface_changes_the_rule():
    def mud(impact):
        return Bouncing(0, 1, friction_law="proportional") if impact.position.y > 25 else Bouncing(0.5, 0)

    end = FLIGHT.bounce(floor, by_surface=mud)
    assert end.ending == "at_rest"
    assert end.position == approx((0, 30, 0), abs=0.02)
    assert FLIGHT.preview(floor, Bouncing(), by_surface=mud)[1] == end


def test_a_preview_is_an_array():
    points, end = FLIGHT.preview(2, points=5)
    np.testing.assert_allclose(
        points, [(0, 10 * t, 10 * t - 5 * t * t) for t in (0, 0.5, 1, 1.5, 2)], atol=1e-6
    )
    assert end.time == 2


def test_a_preview_takes_as_many_points_as_its_gap_needs():
    points, impact = FLIGHT.preview(floor, spacing="length", gap=0.05)
    length = 10 * (math.sqrt(2) + math.asinh(1))
    assert len(points) == math.ceil(length / 0.05) + 1
    assert tuple(points[-1]) == impact.position


def test_a_preview_through_bounces():
    points, end = FLIGHT.preview(Plane(), Bouncing(0.5, 0, fuse=2.5), spacing="sag", gap=0.01)
    assert end.ending == "fuse"
    assert points[-1] == approx((0, 25, 1.25), abs=0.01)


def test_a_heightmap_keeps_its_own_heights():
    heights = np.array([[0, 0], [2, 2], [0, 0]])
    ground = arcshot.Heightmap(heights, 10, west=-5)
    heights[:] = 99
    assert ground.height(0, 5) == approx(1)
    assert ground.normal(0, 5) == approx(np.array([0, -0.2, 1]) / math.hypot(0.2, 1))
    assert FLIGHT.clearance(ground, 2, ignored=5).height == approx(3.75 - 1, abs=2e-3)
    samples = ground.heights
    del ground
    assert samples[1, 1] == 2
    assert not samples.flags.writeable
