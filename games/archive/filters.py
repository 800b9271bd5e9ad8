"""What a reader can narrow the public shelf to."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Game

# At 250 words a minute, twenty minutes and an hour.
SHORT, LONG = 5000, 15_000
LENGTHS = {
    "short": (_("Under 20 minutes"), Q(gist__words__lt=SHORT)),
    "medium": (_("20 minutes to an hour"), Q(gist__words__range=(SHORT, LONG))),
    "long": (_("Over an hour"), Q(gist__words__gt=LONG)),
}
STATES = {
    "finished": (_("Finished"), Q(finished_at__isnull=False)),
    "running": (_("Still running"), Q(finished_at__isnull=True)),
}
OTHER_LANGUAGE = "other"


@dataclass(frozen=True)
class Filters:
    """Empty fields leave all films in."""

    language: str = ""
    length: str = ""
    state: str = ""
    # Content notes that a film must not have.
    without: tuple[str, ...] = ()
    # One film's slug, to see all of its hits.
    film: str = ""

    def narrow(self, films: QuerySet[Game]) -> QuerySet[Game]:
        if self.language:
            language = "" if self.language == OTHER_LANGUAGE else self.language
            films = films.filter(gist__language=language)
        if self.length:
            films = films.filter(LENGTHS[self.length][1])
        if self.state:
            films = films.filter(STATES[self.state][1])
        for code in self.without:
            # As text, since SQLite can't look into a JSON list.
            films = films.exclude(content_notes__icontains=f'"{code}"')
        return films.filter(slug=self.film) if self.film else films
