import copy
import math
import pickle

import pytest
from pytest import approx

import arcshot
from arcshot import Engine, Environment, Solver, Weapon, gunnery

HERE = (0, 0, 0)
SPACE = Environment(gravity=0)


def after_two_seconds(gun):
    return gun.fly(HERE, (0, 10, 0)).at(2).position


@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        (Weapon(steady_acceleration=(3, 0, 0), launch_height=1), (6, 20, 1)),
        (Weapon(motor=arcshot.Motor(4, burn_time=1)), (0, 26, 0)),
        (Weapon(linear_drag=0.5), (0, 20 * (1 - math.exp(-1)), 0)),
        (Weapon(drag_curve=[(0, 0.1), (50, 0.1)]), (0, 10 * math.log(3), 0)),
        (Weapon(launch_axis_drag=0.1), (0, 10 * math.log(3), 0)),
        (Weapon(air_friction=0.1, thin_air=arcshot.ThinAir(1, -math.log(2))), (0, 20 * math.log(2), 0)),
        (Weapon(spin=arcshot.Spin(lift=0.05)), (0, 20 * math.sin(1), 20 * (1 - math.cos(1)))),
    ],
)
def test_each_force_has_its_closed_form(weapon, expected):
    assert after_two_seconds(Solver(weapon, SPACE)) == approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("integrator", "drop"),
    [
        (arcshot.Automatic(1e-6), 20),
        (arcshot.RK4(0.5), 20),
        (Engine("euler", 0.5), 25),
        (arcshot.StepRule(0.5, new_velocity_share=0), 15),
    ],
)
def test_each_integrator_drops_by_its_own_rule(integrator, drop):
    assert after_two_seconds(Solver(Weapon(), Environment(10), integrator)).z == approx(-drop)


def test_a_shot_hits_when_it_is_stepped_as_unity_does():
    gun = Solver(Weapon(30), integrator=Engine("unity", damping=0.2))
    assert gun.environment == Environment.preset("unity") == gun.integrator.environment
    shot = gun.aim_for_time(HERE, (0, 2, 40), 3)
    y, z, (_, up, ahead) = 0, 0, shot.velocity
    for _ in range(150):
        up, ahead = (up - 9.81 * 0.02) * (1 - 0.2 * 0.02), ahead * (1 - 0.2 * 0.02)
        y, z = y + up * 0.02, z + ahead * 0.02
    assert (y, z) == approx((2, 40), abs=1e-3)


@pytest.mark.parametrize("name", arcshot.ENGINES)
def test_every_engine_makes_a_solver(name):
    gun = Solver(Weapon(), Engine(name).environment, Engine(name))
    assert gun.environment.axes.to_local(gun.fly(HERE, HERE).at(1).position).z < 0


def test_a_2d_game_with_y_down():
    gun = Solver(Weapon(20), Environment.preset("screen").replace(gravity=10))
    assert gun.aim((0, 0), (20, 0)).sprite_angle == approx(-15)


def test_axes():
    assert arcshot.Axes.from_up((0, 2, 0), (0, 0, 1), left_handed=True) == Environment.preset("unity").axes
    assert arcshot.Axes().turned(90).north == approx(arcshot.Axes().direction(0, 90)) == (1, 0, 0)


GUN = Solver(Weapon(20, drag_curve=[(0, 0.001)], thin_air=arcshot.ThinAir()), integrator=Engine("jolt"))


@pytest.mark.parametrize(
    "value",
    [GUN, arcshot.Mount(lowest=-7.3), arcshot.Plane(), gunnery.FireControl(gunnery.Gun.preset("mk6"))],
)
def test_settings_are_values(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    assert eval(repr(value), vars(arcshot) | vars(gunnery)) == value
    assert len({value, copy.copy(value)}) == 1
    assert value not in (None, 1)
    with pytest.raises(AttributeError):
        setattr(value, value.__match_args__[0], None)


def test_a_solution_can_be_sent_to_another_process():
    shot = pickle.loads(pickle.dumps(GUN.aim(HERE, (20, 0, 0), arcshot.Mount(barrel_length=1))))
    assert GUN.fly(shot).at(shot.time).position == approx((20, 0, 0), abs=1e-3)
    assert repr(shot).startswith("<MountedSolution: elevation 1")


def test_an_angle_reads_as_it_was_typed():
    angles = [tenths / 10 for tenths in range(-900, 900)]
    assert [arcshot.Mount(lowest=angle).lowest for angle in angles] == angles
