import math

import pytest
from pytest import approx

import arcshot
from arcshot import gunnery


def parabola(speed, elevation, gravity=9.80665, charge=0):
    angle = math.radians(elevation)
    time = 2 * speed * math.sin(angle) / gravity
    return gunnery.LoggedShot(elevation, speed * math.cos(angle) * time, time, charge=charge)


def test_the_speeds_of_two_charges_are_found():
    shots = [parabola(speed, up, charge=i) for i, speed in enumerate((140, 70)) for up in range(46, 86, 5)]
    fit = gunnery.fit_weapon(shots)
    assert fit.determined
    assert fit.gun.speeds == approx((70, 140), abs=0.01)
    assert (fit.gun.air_friction, fit.gun.preferred_arc) == (0, "high")
    assert [residual.range for residual in fit.residuals] == approx([0] * len(shots), abs=0.05)


@pytest.mark.parametrize("time_step", [None, 1 / 60])
def test_the_gun_behind_a_range_table_is_found(time_step):
    rows = gunnery.FireControl(gunnery.Gun([200], 1e-4, time_step=time_step)).range_table(step=250)
    shots = [gunnery.LoggedShot(row.elevation, row.range, row.time) for row in rows]
    gun = gunnery.fit_weapon(shots, gunnery.Gun(time_step=time_step)).gun
    assert (gun.speeds[0], gun.air_friction) == approx((200, 1e-4), rel=1e-3)


def test_a_known_speed_is_held():
    shots = [parabola(100, up, gravity=5) for up in range(10, 45, 5)]
    fit = gunnery.fit_weapon(shots, gunnery.Gun([100]), fit_drag=False, fit_gravity=True)
    assert (fit.gun.speeds, fit.speed_error) == ((100,), 0)
    assert fit.gun.gravity == approx(5, rel=1e-4)


def test_a_typing_mistake_is_named():
    shots = [parabola(100, up) for up in range(10, 45, 4)]
    assert gunnery.diagnose_fit(shots).matches
    shots[3] = shots[3].replace(range=shots[3].range / 2)
    assert gunnery.diagnose_fit(shots).stray_shot == 3


def test_shots_that_settle_nothing_are_refused():
    with pytest.raises(arcshot.NoConvergenceError, match="cannot determine"):
        gunnery.fit_weapon([gunnery.LoggedShot(30, 500)])
    with pytest.raises(ValueError, match="from 1 to 100,000"):
        gunnery.fit_weapon([])
    with pytest.raises(ValueError, match="less than 12"):
        gunnery.fit_weapon([parabola(100, 30, charge=12)])
