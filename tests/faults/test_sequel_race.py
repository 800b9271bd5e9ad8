import subprocess
import sys

from tests.e2e.site import PATIENCE, ROOT
from tests.faults.test_races import site  # noqa: F401


def test_four_players_who_ask_at_once_get_one_sequel(site):  # noqa: F811
    site.manage("migrate", check=True)
    raced = subprocess.run(
        [sys.executable, "-m", "tests.faults.sequel_race"],
        cwd=site.folder,
        env=site.env | {"DJANGO_SETTINGS_MODULE": "zombiecinema.settings", "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=5 * PATIENCE,
    )
    assert (raced.returncode, "Traceback" in raced.stderr) == (0, False), raced.stderr
    assert site.sql("SELECT id, prequel_id FROM games_game ORDER BY id") == [(1, None), (2, 1)]
    seats = site.sql("SELECT number FROM games_seat WHERE game_id = 2 AND joined ORDER BY number")
    assert seats == [(1,), (2,), (3,), (4,)]
    assert site.sql("SELECT count(*) FROM games_draft") == [(0,)]
