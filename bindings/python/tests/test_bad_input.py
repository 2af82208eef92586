"""Whatever is passed, a call returns or raises one of Python's usual errors."""

import contextlib
import gc
import math
import threading
import weakref

import numpy as np
import pytest

import arcshot
from arcshot import Bouncing, Solver, Weapon, gunnery

HERE = (0, 0, 0)
TARGET = (0, 20, 0)
GUN = Solver(Weapon(20, 0.001, max_flight_time=20))
FLIGHT = GUN.fly(HERE, (0, 10, 10))
SHOT = GUN.aim(HERE, TARGET)
SPREAD = arcshot.Spread(1, 1)
PLANE = arcshot.Plane()
GROUND = arcshot.Heightmap(np.zeros((2, 2)), 100, west=-50, south=-50)
CONTROL = gunnery.FireControl(gunnery.Gun([100], spread=SPREAD))

ODD_NUMBERS = [0, -1, math.nan, math.inf, 1e300, 5e-324, 10**30, 10**400]
ODD_VALUES = [
    None,
    "",
    "x",
    b"abc",
    object(),
    {},
    {1: 2, 3: 4},
    [],
    [None] * 3,
    (1,),
    (1, 2, 3, 4),
    np.eye(3),
    print,
]
ODD_VALUES += ODD_NUMBERS + [(number, 1, 1) for number in ODD_NUMBERS]

CALLS = [
    (GUN.aim, HERE, TARGET, "low", PLANE, arcshot.CastOptions()),
    (GUN.aim, HERE, TARGET, arcshot.Mount()),
    (GUN.aim_all, HERE, TARGET),
    (GUN.aim_batch, HERE, [TARGET], "low"),
    (GUN.aim_for_time, HERE, TARGET, 1, 50),
    (GUN.aim_at_elevation, HERE, TARGET, 30),
    (GUN.aim_clear, HERE, TARGET, PLANE),
    (GUN.aim_at_path, HERE, lambda time: TARGET),
    (GUN.throw_over, HERE, TARGET, PLANE),
    (GUN.closest_shot, HERE, TARGET),
    (GUN.greatest_range, HERE),
    (GUN.near_miss, HERE, TARGET, 1, 90),
    (GUN.hit_chance, SHOT, SPREAD, arcshot.Sphere(TARGET), None),
    (GUN.beaten_zone, SHOT, SPREAD),
    (GUN.draw_shot, SHOT, SPREAD, 1),
    (GUN.fly, SHOT),
    (GUN.fly, HERE, TARGET),
    (FLIGHT.at, 1),
    (FLIGHT.obstacle, PLANE, 1),
    (FLIGHT.bounce, PLANE, Bouncing()),
    (FLIGHT.preview, 1),
    (FLIGHT.preview, PLANE, Bouncing()),
    (FLIGHT.clearance, GROUND, 1),
    (FLIGHT.closest_approach, TARGET, HERE),
    (lambda points, gap: FLIGHT.preview(1, points=points, gap=gap), 9, 0.1),
    (arcshot.Heightmap, np.eye(2), 1),
    (GROUND.height, 0, 0),
    (gunnery.MapSurface, GROUND, 0),
    (CONTROL.recommend, HERE, TARGET, None),
    (CONTROL.beaten_zone, CONTROL.recommend(HERE, (0, 500, 0)), None),
    (CONTROL.plan_battery, [gunnery.BatteryGun(HERE, TARGET)]),
    (CONTROL.range_table, 0, "low", 500),
    (gunnery.fit_weapon, [gunnery.LoggedShot(30, 500, 8)], gunnery.Gun()),
    (gunnery.aim_point_in, HERE, 0, 1),
]


def usual_errors():
    return contextlib.suppress(TypeError, ValueError, OverflowError, arcshot.ArcshotError)


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call[0].__name__)
def test_each_argument_may_be_anything(call):
    function, *arguments = call
    function(*arguments)
    for index in range(len(arguments)):
        for odd in ODD_VALUES:
            with usual_errors(), np.errstate(over="ignore"):
                function(*arguments[:index], odd, *arguments[index + 1 :])


@pytest.mark.parametrize(
    ("value", "use"),
    [
        (GUN, lambda gun: gun.aim(HERE, TARGET)),
        (GUN.weapon, lambda weapon: Solver(weapon).aim(HERE, TARGET)),
        (GUN.environment, lambda air: GUN.replace(environment=air).aim(HERE, TARGET)),
        (arcshot.Engine("box2d_v3"), lambda engine: GUN.replace(integrator=engine).aim(HERE, (9, 0))),
        (arcshot.Mount(), lambda mount: GUN.aim(HERE, TARGET, mount)),
        (arcshot.Box(TARGET, (1, 1, 1)), FLIGHT.impact),
        (Bouncing(), lambda rule: FLIGHT.bounce(PLANE, rule)),
        (SHOT, lambda shot: (GUN.fly(shot).landing(), GUN.hit_chance(shot, SPREAD, arcshot.Disc(TARGET)))),
        (SPREAD, lambda spread: GUN.beaten_zone(SHOT, spread)),
        (CONTROL.gun, lambda gun: (gunnery.FireControl(gun).options(HERE, TARGET), gun.to_json())),
    ],
    ids=lambda each: type(each).__name__,
)
def test_each_field_may_be_anything(value, use):
    use(value)
    for field in value.__match_args__:
        for odd in ODD_VALUES:
            with usual_errors():
                use(value.replace(**{field: odd}))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: GUN.aim(HERE, None), TypeError, "incompatible"),
        (lambda: GUN.aim(HERE, (1, 2, 3, 4)), ValueError, "3 numbers"),
        (lambda: GUN.aim(HERE, (math.nan, 0, 0)), ValueError, "to must"),
        (lambda: GUN.aim(HERE, TARGET, "lob"), ValueError, '"low", "high"'),
        (lambda: Solver(Weapon(20, -1)), ValueError, "air_friction"),
        (lambda: Solver(integrator=arcshot.Engine("quake")), ValueError, "No engine has that name"),
        (lambda: arcshot.Heightmap([1, 2, 3]), ValueError, "2D array"),
        (lambda: FLIGHT.impact([PLANE, None]), TypeError, "part of a world"),
        (lambda: FLIGHT.impact(lambda start, end: 0.5), TypeError, "cast must return"),
        (lambda: FLIGHT.impact(lambda start, end: (0.5, None)), TypeError, "cast must return"),
        (lambda: FLIGHT.impact(lambda start, end: (7, (0, 0, 1))), ValueError, "fraction"),
        (lambda: FLIGHT.bounce(PLANE, by_surface=lambda impact: None), TypeError, "must return a Bouncing"),
        (lambda: GUN.aim_at_path(HERE, lambda time: None), TypeError, "must return a position"),
    ],
)
def test_the_error_names_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


CALLBACKS = [
    FLIGHT.impact,
    FLIGHT.preview,
    lambda callback: FLIGHT.bounce(PLANE, on_bounce=callback),
    lambda callback: FLIGHT.preview(PLANE, Bouncing(), by_surface=callback),
    lambda callback: GUN.aim(HERE, TARGET, world=callback),
    lambda callback: GUN.throw_over(HERE, TARGET, callback),
    lambda callback: GUN.hit_chance(SHOT, SPREAD, arcshot.Sphere(TARGET), callback),
    lambda callback: GUN.aim_at_path(HERE, callback),
]


@pytest.mark.parametrize("call", CALLBACKS)
@pytest.mark.parametrize("error", [ZeroDivisionError(), KeyboardInterrupt()])
def test_a_callback_s_exception_reaches_the_caller(call, error):
    def fail(*_):
        raise error

    with pytest.raises(type(error)) as raised:
        call(fail)
    assert raised.value is error


@pytest.mark.parametrize("call", CALLBACKS)
def test_endless_recursion_is_stopped_even_on_a_small_stack(call):
    stopped = []

    def again(*_):
        call(again)

    def run():
        with pytest.raises(RecursionError):
            again()
        stopped.append(True)

    usual = threading.stack_size(1 << 20)
    thread = threading.Thread(target=run)
    thread.start()
    threading.stack_size(usual)
    thread.join()
    assert stopped


def test_a_cast_may_empty_the_list_that_it_is_in():
    world = [arcshot.Heightmap(np.zeros((300, 300)), west=-9), lambda start, end: world.clear()]
    assert FLIGHT.impact(world).body.height(0, 0) == 0


def test_a_body_is_not_kept():
    class Crate:
        pass

    crate = Crate()
    crate.impact = FLIGHT.impact(lambda start, end, body=crate: (0.5, (0, 1, 0), body))
    reference = weakref.ref(crate)
    del crate
    gc.collect()
    assert reference() is None


@pytest.mark.filterwarnings("ignore:nanobind")
def test_an_object_that_was_never_initialised_is_refused():
    with pytest.raises(TypeError):
        Solver.__new__(Solver).aim(HERE, TARGET)
    with pytest.raises(TypeError):
        FLIGHT.impact(arcshot.Heightmap.__new__(arcshot.Heightmap))
