"""Posts that release 0.1.0 rendered wrongly, or stored with table talk in them."""

import lzma
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.e2e.site import ROOT
from tests.released.freeze import HERE, SETTINGS

TEXT = "3. Ready\n2. Steady\n\nIt is [closed](for good). ((my dentist rang)) F**k, f**k."
AS_RELEASED = (
    '<ol start="3">\n<li>Ready</li>\n<li>Steady</li>\n</ol>\n<p>It is <a rel="nofollow">closed</a>.'
    " ((my dentist rang)) F<strong>k, f</strong>k.</p>"
)
UPGRADE = """
import django
django.setup()
from django.conf import settings
from django.test import Client
from zombiecinema.database import migrate
settings.ALLOWED_HOSTS.append("testserver")
migrate()
from games.models import Game
for path in (Game.objects.public().get().public_path, "/stories/?q=good", "/stories/?q=dentist"):
    print(Client().get(path).text, "\\f")
"""


def test_old_posts_read_as_written_and_their_asides_stay_at_the_table(tmp_path):
    path = tmp_path / "zombiecinema.sqlite3"
    dump = lzma.decompress((HERE / "0.1.0/database.sql.xz").read_bytes()).decode()
    texts = "SELECT id, text FROM games_post"
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(dump)
        change = "UPDATE games_post SET text = ?, html = ? WHERE kind = 'exit' AND html != ''"
        database.execute(change, (TEXT, AS_RELEASED))
        before = database.execute(texts).fetchall()
    ran = subprocess.run(
        [sys.executable, "-c", UPGRADE],
        cwd=ROOT,
        env=os.environ | SETTINGS | {"DATA_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    story, good, dentist, _ = ran.stdout.split("\f")
    assert "3. Ready<br>\n2. Steady" in story
    assert "It is [closed](for good). F**k, f**k." in story
    assert "dentist" not in story
    assert ["finished, public" in page for page in (good, dentist)] == [True, False]
    with closing(sqlite3.connect(path)) as database:
        assert database.execute(texts).fetchall() == before
        [[html]] = database.execute("SELECT DISTINCT html FROM games_post WHERE text = ?", [TEXT])
    assert "my dentist rang" in html
