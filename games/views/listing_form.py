"""The part of the new-film form that lists the film among the open tables as it is made."""

from django import forms
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games import box
from games.actions import listings
from games.actions.record import locked
from games.door.problem import Problem
from games.door.strangers import ListFilm
from games.models import Game


class ListingFields(forms.Form):
    listed = forms.BooleanField(
        label=_("List it among the open tables, for strangers to join"), required=False
    )
    played_in = forms.ChoiceField(
        label=_("The language that you play in"),
        choices=settings.LANGUAGES,
        initial=get_language,
        required=False,
    )
    admits_anyone = forms.BooleanField(
        label=_("Admit anyone at once, without asking me"), required=False
    )
    content_notes = forms.MultipleChoiceField(
        label=_("What the film may show"),
        choices=list(box.CONTENT_NOTES.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "choices"}),
    )

    def seats_to_keep(self, wanted: int, players: int) -> int:
        """A listed film for which no seat is kept gets enough of them for a table of four."""
        is_listed = self.cleaned_data["listed"]
        return wanted or (max(1, listings.USUAL_PLAYERS - players) if is_listed else 0)

    def list_if_wanted(self, game: Game, language: str) -> str:
        """Lists a new film, and says how that stands. Call it in the film's own transaction."""
        data = self.cleaned_data
        if not data["listed"]:
            return ""
        wish = ListFilm(
            language=data["played_in"] or language,
            admits_anyone=data["admits_anyone"],
            content_notes=tuple(data["content_notes"]),
        )
        with locked(game.pk) as current:
            host = current.seated()[0]
            if not (host.player and host.player.name):
                raise Problem(_("Give your name, since a listing shows who hosts the film."))
            return listings.list_film(current, host, wish)
