"""Plot a mortar's two arcs at a target behind a ridge: plot_arcs.py [FILE.png]."""

import sys

import matplotlib.pyplot as plt
import numpy as np

import arcshot

north = np.arange(0, 1601, 20)
profile = 320 * np.exp(-(((north - 900) / 150) ** 2))
ground = arcshot.Heightmap(np.column_stack([profile, profile]), cell_size=20, west=-10)

mortar = arcshot.Solver(arcshot.Weapon(init_speed=140, air_friction=0.0001))
gun, target = ground.ground((0, 50, 0)), ground.ground((0, 1400, 0))

figure, axes = plt.subplots()
axes.fill_between(north, profile, -20, color="tan")
for shot in mortar.aim_all(gun, target):
    flight = mortar.fly(shot)
    points, _ = flight.preview(ground)
    outcome = "blocked" if flight.obstacle(ground, shot.time) else f"hits after {shot.time:.1f} s"
    axes.plot(points[:, 1], points[:, 2], label=f"{shot.elevation:.1f}°: {outcome}")
axes.set(xlabel="north, m", ylabel="height, m", aspect="equal")
axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

if len(sys.argv) > 1:
    figure.savefig(sys.argv[1])
else:
    plt.show()
