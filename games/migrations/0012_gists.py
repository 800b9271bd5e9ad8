"""Adds a gist for each public film, and spelled-out umlauts to each film's vocabulary."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from games.language.gist import Summary
from games.language.keywords import prose_in
from games.language.query import vocabulary_of


def sum_up(apps: Any, schema_editor: Any) -> None:
    for game in apps.get_model("games", "Game").objects.exclude(agreed_at=None).iterator():
        summary = Summary()
        summary.add(f"{game.title} {game.setting} {game.opening}", counts=False)
        for post in game.posts.filter(status="standing").exclude(kind="ooc"):
            summary.add(f"{post.title} {prose_in(post.html)}")
        apps.get_model("games", "Gist").objects.create(game=game, **summary.fields)


def spell_out_umlauts(apps: Any, schema_editor: Any) -> None:
    for row in apps.get_model("games", "Vocabulary").objects.select_related("game").iterator():
        game = row.game
        texts = {"story": [game.title, game.setting, game.opening], "talk": []}
        for kind, title, html in game.posts.values_list("kind", "title", "html"):
            texts["talk" if kind == "ooc" else "story"] += [title, prose_in(html)]
        for column, written in texts.items():
            known = getattr(row, column)
            new = vocabulary_of(" ".join(written)).difference(known.split())
            setattr(row, column, known + "".join(f"{word} " for word in sorted(new)))
        row.save()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_who_joined"),
    ]

    operations = [
        migrations.CreateModel(
            name="Gist",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="gist",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("words", models.PositiveIntegerField()),
                ("common", models.JSONField()),
                ("language", models.CharField(blank=True, max_length=8)),
                ("phrases", models.BinaryField()),
            ],
        ),
        migrations.RunPython(sum_up, migrations.RunPython.noop),
        migrations.RunPython(spell_out_umlauts, migrations.RunPython.noop),
    ]
