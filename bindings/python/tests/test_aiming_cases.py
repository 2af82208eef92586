"""The project's 2,000 problems, each with every solution as a second integrator found it."""

import csv
from pathlib import Path

import numpy as np
import pytest

import arcshot

CASES = Path(__file__).parents[3] / "tests/ext/aiming_cases.csv"


def problems():
    with CASES.open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 2000
    for row in rows:

        def vector(name, row=row):
            return tuple(float(row[f"{name}_{axis}"]) for axis in "xyz")

        weapon = arcshot.Weapon(
            float(row["speed"]),
            float(row["quadratic_drag"]),
            linear_drag=float(row["linear_drag"]),
            max_flight_time=float(row["max_time"]),
        )
        gun = arcshot.Solver(weapon, arcshot.Environment(float(row["gravity"]), vector("wind")))
        motion = {
            name: vector(name) for name in ("target_velocity", "target_acceleration", "shooter_velocity")
        }
        times = np.array([float(row[f"time{i + 1}"]) for i in range(int(row["solutions"]))])
        yield gun, np.array(vector("target")), motion, times


def true_misses(shots):
    """Flies every shot again, all at once, by Runge-Kutta steps that are shortest at the muzzle."""
    guns, targets, motions, times, directions = zip(*shots, strict=True)
    weapons = [(gun.weapon.init_speed, gun.weapon.air_friction, gun.weapon.linear_drag) for gun in guns]
    speed, quadratic, linear = np.hsplit(np.array(weapons), 3)
    time = np.array(times)[:, None]
    wind = np.array([gun.environment.wind for gun in guns])
    gravity = np.array([(0, 0, -gun.environment.gravity) for gun in guns])
    motion = {name: np.array([each[name] for each in motions]) for name in motions[0]}

    def acceleration(velocity):
        airflow = velocity - wind
        return gravity - airflow * (linear + quadratic * np.sqrt((airflow**2).sum(axis=1, keepdims=True)))

    position, velocity = 0, np.array(directions) * speed + motion["shooter_velocity"]
    for share in np.diff(np.linspace(0, 1, 1500) ** 2):
        step = share * time
        k1 = acceleration(velocity)
        k2 = acceleration(velocity + k1 * step / 2)
        k3 = acceleration(velocity + k2 * step / 2)
        k4 = acceleration(velocity + k3 * step)
        position = position + (velocity + (k1 + k2 + k3) * step / 6) * step
        velocity = velocity + (k1 + 2 * k2 + 2 * k3 + k4) * step / 6
    target = targets + (motion["target_velocity"] + motion["target_acceleration"] * time / 2) * time
    return np.linalg.norm(position - target, axis=1)


def test_every_solution_is_found_and_hits_within_a_millimetre():
    flown = []
    for gun, target, motion, times in problems():
        found = gun.aim_all((0, 0, 0), target, **motion)
        assert [np.abs(times - shot.time).argmin() for shot in found] == list(range(len(times)))
        answers = {(shot.time, shot.direction) for shot in found}
        for index, arc in enumerate(("low", "high")):
            batch = gun.aim_batch((0, 0, 0), [target], arc, **motion)
            if index >= len(times):
                status = arcshot.Status.NO_SUCH_ARC if len(times) else arcshot.Status.OUT_OF_RANGE
                assert batch.status[0] == status
                with pytest.raises(arcshot.NoSolutionError) as raised:
                    gun.aim((0, 0, 0), target, arc, **motion)
                assert raised.value.status == status
                continue
            shot = gun.aim((0, 0, 0), target, arc, **motion)
            for time, direction in ((shot.time, shot.direction), (batch.time[0], tuple(batch.direction[0]))):
                assert np.abs(times - time).argmin() == index
                answers.add((time, direction))
        flown += [(gun, target, motion, *answer) for answer in answers]
    assert true_misses(flown).max() <= 1e-3
