import gzip
import math

import numpy as np
import pytest
from matplotlib.image import imsave
from pytest import approx

import arcshot
from arcshot import gunnery

UNITY = arcshot.Environment.preset("unity").axes
GRID = "ncols 3\nnrows 2\nxllcenter 100\nyllcenter 200\ncellsize 10\nNODATA_value -9999\n4 5 -9999\n1 2 3\n"


@pytest.mark.parametrize(
    "content",
    [GRID.encode(), GRID.replace("\n", "\r\n").encode("utf-8-sig"), gzip.compress(GRID.encode())],
    ids=["plain", "windows", "gzip"],
)
def test_an_esri_grid(tmp_path, content):
    path = tmp_path / "île 地図.asc"
    path.write_bytes(content)
    ground = arcshot.load_terrain(path)
    np.testing.assert_array_equal(ground.heights, [[4, 5, math.nan], [1, 2, 3]])
    assert (ground.west, ground.south, ground.cell_size, ground.north_row_first) == (100, 200, 10, True)
    assert ground.height(105, 200) == approx(1.5)
    with pytest.raises(arcshot.OutOfRangeError):
        ground.height(119, 209)


def test_a_png_in_another_engine_s_axes(tmp_path):
    imsave(tmp_path / "map.png", [[1, 1], [0, 0]], cmap="gray")
    ground = arcshot.load_terrain(
        str(tmp_path / "map.png"), cell_size=10, height_range=(20, 120), origin=(5, 0), axes=UNITY
    )
    assert ground.ground((7, 0, 2.5)) == approx((7, 45, 2.5))


@pytest.mark.parametrize("load", [arcshot.load_terrain, gunnery.Gun.load])
def test_a_bad_file_gives_the_usual_error(tmp_path, load):
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "missing")
    with pytest.raises((IsADirectoryError, PermissionError)):
        load(tmp_path)
    for content in (b"", b"\xff\x00\xfe", GRID.encode().replace(b"5", b"\xe9"), b'{"\xe9": 1}'):
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(arcshot.InvalidInputError, match="bad: "):
            load(tmp_path / "bad")


@pytest.mark.parametrize("name", gunnery.PRESETS)
def test_a_saved_gun_is_read_again(tmp_path, name):
    gun = gunnery.Gun.preset(name).replace(name="Mörser")
    gun.save(tmp_path / "gun.json")
    again = gunnery.Gun.load(tmp_path / "gun.json")
    for field in gun.__match_args__:
        assert getattr(again, field) == approx(getattr(gun, field)), field


def test_a_file_keeps_forces_and_spread():
    gun = gunnery.Gun([90], motor=arcshot.Motor(5, 2), drag_curve=[(0, 0.001)], spread=arcshot.Spread(1, 2))
    assert gunnery.Gun.from_json(gun.to_json()) == gun


def test_a_weapon_file_s_text():
    gun = gunnery.Gun.from_json('{"arcshot_weapon": 1, "charges": [{"speed": 90}], "arc": "high"}')
    assert gun == gunnery.Gun([90], preferred_arc="high")


def test_a_gun_that_could_not_be_read_again_is_not_written(tmp_path):
    (tmp_path / "gun.json").write_text("kept")
    with pytest.raises(ValueError, match="speed"):
        gunnery.Gun([1e7]).save(tmp_path / "gun.json")
    assert (tmp_path / "gun.json").read_text() == "kept"
