import pytest

from tests.views.visitor import Page, Visitor
from zombiecinema.accounts.models import Player


class Moderator(Visitor):
    def do(self, listing, action, *rows):
        url, _, query = f"/admin/{listing}".partition("?")
        form = {"action": action, "index": 0, "_selected_action": [row.pk for row in rows]}
        return Page(self.client, self.client.post(f"{url}/?{query}", form, follow=True))


@pytest.fixture
def moderator(scene):
    """After the film, whose rows are put back with their ids."""
    return Moderator(Player.objects.create(email="mod@example.com", is_moderator=True), "/admin/")


@pytest.fixture
def public(scene):
    scene.publish()
    return scene
