"""The chapters of a public story to which nothing more will be added."""

from games.archive.kept import kept
from games.archive.story import Chapter, story_of
from games.models import Game


def finished_chapters(game: Game) -> list[Chapter]:
    chapters = story_of(game, public=True).chapters
    closed = bool(chapters) and chapters[-1].is_scene and game.state.scene is None
    return chapters if closed or game.finished_at else chapters[:-1]


def start_of_last_finished(game: Game) -> int:
    """Returns the first event of the latest finished chapter, or 0 if there is none."""

    def find() -> int:
        return max((chapter.first_event for chapter in finished_chapters(game)), default=0)

    return kept(game, "last finished chapter", find)
