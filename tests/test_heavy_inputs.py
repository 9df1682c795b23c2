import pytest
from click.testing import CliRunner

from fishlab import Game
from fishlab.cli import main
from harness.heavy_inputs import EDITIONS, IMPORTS, SAVES, as_bytes

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", EDITIONS | IMPORTS)
def test_a_file_built_to_be_slow_gets_its_answer(tmp_path, name):
    make, answer = (EDITIONS | IMPORTS)[name]
    (path := tmp_path / "file").write_bytes(as_bytes(make))
    command = "simulate" if name in EDITIONS else "report"
    assert answer in CliRunner().invoke(main, [command, str(path)]).output


@pytest.mark.parametrize("name", SAVES)
def test_an_edition_inside_a_save_has_the_same_limits(name):
    make, answer = SAVES[name]
    with pytest.raises(ValueError, match=answer):
        Game.from_json(make())
