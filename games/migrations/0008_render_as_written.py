"""Renders stored posts again, since Markdown used to change words and numbers. Texts stay."""

import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from games.actions import markup
from games.language.keywords import keywords, prose_in

# A text without any of these was rendered as it still is.
MARKS = re.compile(r"[*_`#>\[<&~\\]|^\s*(?:[-+]|\d+\.) ", re.M)


def render_again(apps: Apps, schema_editor: object) -> None:
    for model in ("Post", "Revision"):
        rows = apps.get_model("games", model).objects.exclude(html="")
        for row in rows.iterator():
            if MARKS.search(row.text) and (html := markup.render([row.text])[row.text]) != row.html:
                rows.filter(pk=row.pk).update(html=html)
                if model == "Post":
                    _make_findable(apps, row, html)


def _make_findable(apps: Apps, post: Any, html: str) -> None:
    column = "talk" if post.kind == "ooc" else "story"
    rows = apps.get_model("games", "Vocabulary").objects.filter(game=post.game_id)
    for known in rows.values_list(column, flat=True):
        new = set(keywords(prose_in(html))).difference(known.split())
        rows.update(**{column: known + "".join(f"{word} " for word in sorted(new))})


class Migration(migrations.Migration):
    dependencies = [("games", "0007_final_cut")]

    operations = [migrations.RunPython(render_again, migrations.RunPython.noop)]
