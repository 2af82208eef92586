import _thread
import signal
import threading

import numpy as np
import pytest
from pytest import approx

import arcshot
from arcshot import Status

GUN = arcshot.Solver(arcshot.Weapon(350, 0.000132), arcshot.Environment(wind=(4, 0, 0)))
HERE = (0, 0, 0)


@pytest.mark.parametrize("arc", ["low", "high"])
def test_a_batch_gives_what_each_aim_does(arc):
    random = np.random.default_rng(1)
    to, from_ = random.uniform(-1, 1, (2, 150, 3)) * (1000, 1000, 50)
    motion = {name: random.normal(size=(150, 3)) for name in ("target_velocity", "shooter_velocity")}
    motion |= {"target_acceleration": random.normal(0, 0.1, (150, 3)), "delay": random.uniform(size=150)}
    shots = GUN.aim_batch(from_, to, arc, **motion)
    assert shots.ok.all()
    for i in range(150):
        shot = GUN.aim(from_[i], to[i], arc, **{name: values[i] for name, values in motion.items()})
        for name in ("time", "elevation", "heading", "direction", "velocity", "impact_velocity", "aim_point"):
            assert getattr(shots, name)[i] == approx(getattr(shot, name), abs=1e-3), name


def test_a_failure_stays_in_its_own_row():
    shots = GUN.aim_batch(
        HERE, [(0, 1e5, 0), (0, 900, 0), (np.nan, 0, 0), (0, 900, 0)], target_lifetime=[9, 9, 9, 1]
    )
    assert list(shots.status) == [Status.OUT_OF_RANGE, Status.OK, Status.INVALID_INPUT, Status.OUT_OF_RANGE]
    for numbers in (shots.time, shots.elevation, shots.heading, shots.direction[:, 2]):
        assert list(np.isnan(numbers)) == list(~shots.ok) == [True, False, True, True]
    assert "to" in shots.message(-2)
    with pytest.raises(IndexError):
        shots.message(4)


def test_a_grid_keeps_its_shape():
    east, north = np.meshgrid(np.arange(100, 500, 100), np.arange(100, 400, 100))
    shots = GUN.aim_batch([HERE], np.stack([east, north], axis=-1))
    assert (shots.ok.shape, shots.time.shape) == ((3, 4), (3, 4))
    np.testing.assert_allclose(shots.aim_point, np.stack([east, north, 0 * east], axis=-1))


def test_later_batches_leave_an_earlier_one_alone():
    near, far = np.full((2, 50, 3), (0, 1, 0)) * np.reshape((500, 900), (2, 1, 1))
    shots, times = GUN.aim_batch(HERE, near), GUN.aim_batch(HERE, near).time
    expected = times.copy()
    for count in (50, 50, 40, 0, 50):
        assert GUN.aim_batch(HERE, far[:count]).aim_point == approx(far[:count])
    np.testing.assert_array_equal([shots.time, times], [expected, expected])


def test_any_layout_and_number_type_is_read():
    targets = np.arange(100.0, 130).reshape(10, 3)
    expected = GUN.aim_batch(HERE, targets).time
    for same in (
        np.asfortranarray(targets),
        targets.astype(">f4"),
        targets.repeat(2, axis=0)[::2],
        targets.tolist(),
    ):
        np.testing.assert_array_equal(GUN.aim_batch(HERE, same).time, expected)
    assert GUN.aim_batch(HERE, np.empty((0, 3))).direction.shape == (0, 3)
    assert GUN.aim_batch(HERE, targets[0]).time == approx(expected[0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"to": np.ones((3, 5))}, "to must have 3 numbers"),
        ({"to": 5}, "to must have 3 numbers"),
        ({"to": np.ones((5, 3)), "delay": np.ones(4)}, "delay must have one value"),
        ({"to": np.ones((0, 3)), "delay": np.ones(4)}, "delay must have one value"),
        ({"to": "north"}, "could not convert"),
    ],
)
def test_a_wrong_shape_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        GUN.aim_batch(HERE, **arguments)


def test_another_thread_runs_during_a_batch_and_can_interrupt_it():
    slow = GUN.replace(integrator=arcshot.RK4(0.001))
    targets = np.full((1_000_000, 3), (0, 2000.0, 0))  # minutes of work
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        slow.aim_batch(HERE, targets)
