"""The Sochor has no drag, so a parabola gives each expected value."""

import math

import numpy as np
import pytest
from pytest import approx

import arcshot
from arcshot import gunnery

G = 9.8066
SOCHOR = gunnery.Gun.preset("sochor")
HERE = (0, 0, 0)


def high_arc(speed, distance):
    elevation = math.pi / 2 - math.asin(G * distance / speed**2) / 2
    return math.degrees(elevation), 2 * speed * math.sin(elevation) / G


def ridge(height):
    heights = np.zeros((61, 3))
    heights[25] = height
    return gunnery.MapSurface(arcshot.Heightmap(heights, 100, west=-100, south=-500))


def test_the_weakest_charge_on_the_preferred_arc_is_recommended():
    best = gunnery.FireControl(SOCHOR).recommend(HERE, (5000, 0, 0))
    assert (best.charge, best.arc, SOCHOR.charge_names[best.charge]) == (1, "high", "Medium")
    assert (best.solution.elevation, best.solution.time) == approx(high_arc(243, 5000))
    assert best.solution.heading == approx(90)


def test_every_option_says_why_it_cannot_be_fired():
    options = gunnery.FireControl(SOCHOR).options(HERE, (0, 5000, 0))
    assert [bool(option) for option in options] == [False, False] + [True] * 3 + [False, True] * 2 + [False]
    assert (options[0].status, options[0].solution) == (arcshot.Status.OUT_OF_RANGE, None)
    assert "highest elevation" in options[-1].message
    assert options[-1].solution.elevation == approx(high_arc(810, 5000)[0])


def test_a_target_that_no_charge_reaches_raises():
    with pytest.raises(arcshot.OutOfRangeError, match="No charge reaches"):
        gunnery.FireControl(SOCHOR).recommend(HERE, (0, 1e5, 0))


def test_a_ridge_blocks_the_low_arc():
    low, high = gunnery.FireControl(SOCHOR, only_charge=1).options(HERE, (0, 5000, 0), ridge(1000))
    assert high
    assert low.status == arcshot.Status.BLOCKED
    assert low.blocked_at.z == approx((low.blocked_at.y - 1900) * 10, abs=0.05)


def test_a_position_stands_on_the_ground_or_the_sea():
    surface = ridge(-40)
    assert surface.is_sea(0, 2000)
    assert surface.locate(0, 2000) == (0, 2000, 0)
    with pytest.raises(arcshot.BlockedError, match="under the sea"):
        surface.locate(0, 2000, -30)


def test_a_battery_lands_its_rounds_together():
    guns = [gunnery.BatteryGun((0, south, 0), (0, 4000, 0)) for south in (0, -1000, -1e5)]
    plan = gunnery.FireControl(SOCHOR).plan_battery(guns)
    assert (plan.firing, plan.common_charge) == (2, 1)
    assert plan.orders[1].delay == approx(high_arc(243, 4000)[1] - high_arc(243, 5000)[1])
    assert plan.orders[2].option.status == arcshot.Status.OUT_OF_RANGE


def test_a_tilted_hull_changes_what_the_sight_reads():
    hull = gunnery.Hull(pitch=5)
    shot = gunnery.FireControl(SOCHOR, hull=hull).recommend(HERE, (0, 5000, 0)).solution
    assert hull.angles_for(shot) == approx((high_arc(243, 5000)[0] - 5, 0))


def test_a_range_table_covers_the_band():
    control = gunnery.FireControl(SOCHOR)
    assert control.range_band(1) == approx((243**2 / G * math.sin(math.radians(160)), 243**2 / G))
    rows = control.range_table(1, step=1000)
    assert [row.range for row in rows] == [3000, 4000, 5000, 6000]
    assert (rows[0].elevation, rows[0].time) == approx(high_arc(243, 3000))


@pytest.mark.parametrize("name", gunnery.PRESETS)
@pytest.mark.parametrize("time_step", [None, 1 / 30])
def test_a_charge_s_solver_flies_the_recommended_shot_to_the_target(name, time_step):
    control = gunnery.FireControl(gunnery.Gun.preset(name).replace(time_step=time_step), wind=(5, 0, 0))
    gun, target = (0, 0, 2000), (0, 1400, 2000)
    best = control.recommend(gun, target)
    flight = control.solver(best.charge, gun).fly(gun, best.solution.velocity)
    assert flight.at(best.solution.time).position == approx(target, abs=0.002)


def test_a_spread_in_speed_stretches_the_zone_along_the_line_of_fire():
    control = gunnery.FireControl(SOCHOR.replace(spread=arcshot.Spread(0.01, 0, 0.002)))
    best = control.recommend(HERE, (0, 5000, 0))
    radius = 2 * 0.002 * 5000 * math.sqrt(-2 * math.log(0.1))  # The range goes with the speed squared.
    assert control.beaten_zone(best).major_radius == approx(radius, rel=0.01)
    assert control.beaten_zone(best, ridge(0)).major_radius == approx(radius, rel=0.01)
    assert control.range_table(1, step=5000)[0].zone_length == approx(2 * radius, rel=0.01)


def test_thin_air_has_less_drag():
    mortar = gunnery.Gun.preset("mk6-ace")
    air = gunnery.Weather.at(2000)
    assert air.air_density == approx(1.0066, abs=2e-4)  # the standard atmosphere's table
    assert mortar.in_weather(air).air_friction == approx(1e-4 * air.air_density / 1.225)


def test_grids_and_observers():
    assert gunnery.MapGrid().cell_of("034056") == gunnery.GridCell(3450, 5650, 100)
    assert gunnery.MapGrid().reference_of(3450, 5650, 8) == "03450565"
    assert gunnery.KeypadGrid().cell_of("B1-7") == gunnery.GridCell(350, -50, 100)
    target = gunnery.sighted_point(HERE, 90, 1000, 30)
    assert target == approx((500 * math.sqrt(3), 0, 500))
    assert gunnery.bearing_between(HERE, target) == approx(90)
    assert gunnery.corrected(HERE, 90, add=-100, right=-50) == approx((-100, 50, 0))
    assert gunnery.aim_point_in(HERE, 0, 2, length=100) == approx((0, -25, 0))
    assert gunnery.Sight(6000).mils(90) == approx(1500)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gunnery.Gun.preset("catapult"), "PRESETS"),
        (lambda: gunnery.Gun([200, 100]), "weakest first"),
        (lambda: gunnery.Gun([math.nan]), "positive"),
        (lambda: gunnery.Gun(range(1, 14)), "at most 12"),
        (lambda: gunnery.Gun([100], charge_names=["a", "b"]), "charge_names"),
        (lambda: gunnery.Gun([100], air_model="foggy"), "wind_and_altitude"),
        (lambda: gunnery.FireControl(gunnery.Gun()), "at least one speed"),
        (lambda: gunnery.FireControl(SOCHOR, only_charge=5), "number of charges"),
        (lambda: gunnery.FireControl(SOCHOR).range_table(99), "number of charges"),
        (lambda: gunnery.FireControl(SOCHOR).range_table(0, step=0), "step"),
        (lambda: gunnery.FireControl(SOCHOR).solver(99), "number of charges"),
        (lambda: gunnery.FireControl(SOCHOR).plan_battery([]), "at least one gun"),
        (lambda: gunnery.FireControl(SOCHOR).options(HERE, (math.inf, 0, 0)), "to"),
        (lambda: gunnery.MapGrid().cell_of("12345"), "digits"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
