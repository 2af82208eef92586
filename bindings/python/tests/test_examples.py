import re
import runpy
import sys
from pathlib import Path

import matplotlib
import pytest

import arcshot

FOLDER = Path(__file__).parents[1]
BLOCKS = re.findall(r"```python\n(.*?)```", (FOLDER / "README.md").read_text(encoding="utf-8"), re.DOTALL)


def test_the_readme_prints_what_its_comments_say(capsys):
    code = "".join(BLOCKS)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code) != []


def test_the_plot(tmp_path, monkeypatch):
    matplotlib.use("agg")
    monkeypatch.setattr(sys, "argv", ["plot_arcs.py", str(tmp_path / "arcs.png")])
    names = runpy.run_path(str(FOLDER / "examples/plot_arcs.py"))
    low, high = names["axes"].lines
    assert low.get_label().endswith("blocked")
    assert high.get_xdata()[-1] == pytest.approx(1400, abs=0.01)
    assert (tmp_path / "arcs.png").exists()


def test_every_name_is_exported_and_documented():
    native = {name for name in vars(arcshot._core) if not name.startswith("_")}
    assert native <= {*arcshot.__all__, *arcshot.gunnery.__all__}
    for value in (getattr(arcshot._core, name) for name in native - {"ENGINES", "PRESETS"}):
        assert value.__doc__
        members = vars(value) if isinstance(value, type) else {}
        assert all(member.__doc__ for name, member in members.items() if not name.startswith("_"))
