import json
import re

from hushboard.board.image import image, main
from hushboard.wiring import preset


def test_the_image_holds_every_module_that_it_imports():
    files = image(preset("full"))
    imported = {
        f"hushboard_firmware/{name.decode()}.py"
        for content in files.values()
        for name in re.findall(rb"from hushboard_firmware\.(\w+)", content)
    }
    assert imported - set(files) == {"hushboard_firmware/parts.py"}  # Only under TYPE_CHECKING.
    assert list(files)[-1] == "main.py"


def test_a_board_file_decides_the_picos_json(tmp_path, capsys):
    (tmp_path / "mine.toml").write_text('format = 1\npreset = "starter"\nled_pin = 22\n')
    assert main([str(tmp_path / "mine.toml"), str(tmp_path / "pico")]) == 0
    assert json.loads((tmp_path / "pico" / "hushboard.json").read_text())["leds"]["pins"] == [22]
    assert (tmp_path / "pico" / "hushboard_firmware" / "board.py").is_file()
    assert "mpremote" in capsys.readouterr().out


def test_a_mistake_is_explained_and_writes_nothing(tmp_path, capsys):
    assert main(["startr", str(tmp_path / "pico")]) == 1
    assert main([str(tmp_path / "gone.toml"), str(tmp_path / "pico")]) == 1
    errors = capsys.readouterr().err
    assert "Did you mean 'starter'?" in errors
    assert "gone.toml: there is no such file" in errors
    assert not (tmp_path / "pico").exists()
