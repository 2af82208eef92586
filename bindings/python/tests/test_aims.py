"""Without drag, and at a gravity of 10, a parabola gives each expected value."""

import math

import numpy as np
import pytest
from pytest import approx

import arcshot
from arcshot import Box, Environment, Mount, Solver, Weapon

GUN = Solver(Weapon(20), Environment(gravity=10))
HERE = (0, 0, 0)
TARGET = (0, 20, 0)  # at 15 or 75 degrees
WALL = Box((0, 10, 0), (50, 0.1, 5))


def test_both_arcs():
    low, high = GUN.aim(HERE, TARGET), GUN.aim(HERE, TARGET, "high")
    assert (low.elevation, high.elevation, low.heading) == approx((15, 75, 0))
    assert high.time == approx(4 * math.sin(math.radians(75)))
    assert [shot.elevation for shot in GUN.aim_all(HERE, TARGET)] == approx([15, 75])


@pytest.mark.parametrize(
    "target", [[0, 20, 0], np.array(TARGET), np.float32(TARGET), arcshot.Vec3(*TARGET), (0, 20)]
)
def test_a_vector_is_any_sequence(target):
    assert GUN.aim(HERE, target) == GUN.aim(HERE, TARGET)


def test_out_of_range():
    with pytest.raises(arcshot.OutOfRangeError):
        GUN.aim(HERE, (0, 50, 0))
    assert GUN.aim_all(HERE, (0, 50, 0)) == ()
    best = GUN.closest_shot(HERE, (0, 50, 0))
    assert not best.hits
    assert (best.shortfall, best.shot.elevation) == approx((10, 45), abs=0.01)


def test_a_delayed_shot_from_a_moving_shooter_meets_a_moving_target():
    shot = GUN.aim(HERE, TARGET, target_velocity=(2, 0, 0), shooter_velocity=(0, 3, 0), delay=0.5)
    assert shot.from_ == (0, 1.5, 0)
    assert GUN.fly(shot).at(shot.time).position == approx((2 * (shot.time + 0.5), 20, 0), abs=1e-3)
    with pytest.raises(arcshot.OutOfRangeError):
        GUN.aim(HERE, TARGET, target_lifetime=0.5)


def test_the_aims_that_choose_the_speed():
    for shot in (
        GUN.aim_for_time(HERE, TARGET, 2),
        GUN.aim_for_apex(HERE, TARGET, 5),
        GUN.aim_at_elevation(HERE, TARGET, 45),
        GUN.aim_for_descent(HERE, TARGET, 45),
        GUN.aim_with_least_speed(HERE, TARGET),
    ):
        assert shot.velocity == approx((0, 10, 10), abs=1e-3)
    with pytest.raises(arcshot.OutOfRangeError):
        GUN.aim_for_time(HERE, TARGET, 2, max_speed=14)


def test_reach():
    assert GUN.greatest_range(heading=90).position == approx((40, 0, 0), abs=1e-3)
    assert GUN.greatest_range((0, 0, 25)).distance == approx(2 * math.sqrt(400 + 500))
    assert GUN.greatest_height().distance == approx(20)


def test_a_mount_on_a_turned_hull():
    shot = GUN.aim(HERE, TARGET, Mount(forward=(1, 0, 0)))
    assert (shot.traverse, shot.hull_elevation) == approx((-90, 15))
    shot = GUN.aim(HERE, TARGET, mount=Mount(barrel_length=2), arc="high")
    assert shot.muzzle == approx(2 * np.array(shot.direction))
    assert GUN.fly(shot).landing().position == approx(TARGET, abs=1e-3)
    assert GUN.aim(HERE, (20, 0, 0), Mount(traverse_rate=30)).delay == approx(3, abs=1e-3)


def test_a_mount_s_limit_tells_of_the_shot_that_is_needed():
    mount = Mount(highest=30)
    with pytest.raises(arcshot.OutsideLimitsError) as raised:
        GUN.aim(HERE, TARGET, mount, "high")
    assert raised.value.needed_shot.hull_elevation == approx(75)
    assert mount.nearest_elevation(75) == 30


@pytest.mark.parametrize("mount", [(), (Mount(),)])
def test_a_wall_blocks_the_low_arc(mount):
    with pytest.raises(arcshot.BlockedError) as raised:
        GUN.aim(HERE, TARGET, *mount, world=WALL)
    assert raised.value.obstacle.body is WALL
    assert raised.value.obstacle.position.y == approx(9.9)
    assert raised.value.needed_shot.elevation == approx(15)


def test_aiming_past_a_wall():
    assert GUN.aim_clear(HERE, TARGET, WALL).elevation == approx(75)
    assert 5 < GUN.fly(GUN.throw_over(HERE, TARGET, WALL)).apex().position.z < 5.5


def test_a_target_on_a_circle():
    def path(time):
        return 20 * math.sin(time / 2), 20 * math.cos(time / 2), 0

    shot = GUN.aim_at_path(HERE, path)
    assert (shot.elevation, shot.heading) == approx((15, math.degrees(shot.time / 2)), abs=0.01)
