"""The form that starts a film."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from games import box
from games.actions import submissions
from games.actions.lobby import LONGEST_SETTING, Plan
from games.audience.length import about, expected_length
from games.box.premises import ReadyPremise, premises
from games.door.names import own_name
from games.door.problem import Problem
from games.language.times import read_pace
from games.models.film import LONGEST_TITLE
from games.rules.state import MOST_PLAYERS, HouseRules
from games.views.access import player_of
from games.views.listing_form import ListingFields
from games.views.paces import pace_choices
from zombiecinema.accounts.addresses import clean_addresses
from zombiecinema.accounts.kept_forms import kept_values, sign_in_and_return
from zombiecinema.accounts.models import LONGEST_NAME, Player


def _lines(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows})


def _paces() -> list[tuple[str, str]]:
    label = gettext("{pace} ({length} for four)")
    return [
        (
            value,
            label.format(pace=pace, length=about(expected_length("standard", 4, read_pace(value)))),
        )
        for value, pace in pace_choices()
    ]


def _starters() -> list[tuple[int, str]]:
    others = range(2, MOST_PLAYERS + 1)
    return [(1, gettext("Me")), *((n, gettext("Seat {number}").format(number=n)) for n in others)]


class NewFilm(ListingFields):
    token = forms.CharField(max_length=64, widget=forms.HiddenInput)
    premise = forms.ChoiceField(choices=lambda: [(n, n) for n in premises("en")], required=False)
    # A script has put the premise's words into the fields, for the host to change or delete.
    premise_shown = forms.BooleanField(required=False, widget=forms.HiddenInput)
    title = forms.CharField(label=_("Title"), max_length=LONGEST_TITLE, required=False)
    setting = forms.CharField(
        label=_("Setting"),
        help_text=_("Where and when. Leave it empty for: our town, tonight."),
        max_length=LONGEST_SETTING,
        required=False,
        widget=_lines(4),
    )
    opening = forms.CharField(
        label=_("Opening situation"),
        help_text=_("Optional: something for the first scene to start from."),
        max_length=LONGEST_SETTING,
        required=False,
        widget=_lines(4),
    )
    own_name = forms.CharField(
        label=_("Your name"),
        help_text=_("The invitations say who they come from."),
        max_length=LONGEST_NAME,
        required=False,
        widget=forms.TextInput({"autocomplete": "name"}),
    )
    addresses = forms.CharField(
        label=_("Invite by email"),
        help_text=_("The others' addresses. They can play the whole film by replying to mail."),
        max_length=3000,
        required=False,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "none", "spellcheck": "false"}),
    )
    open_seats = forms.TypedChoiceField(
        label=_("Seats kept for the link"),
        help_text=_("You get a link to pass on."),
        choices=[(n, n) for n in range(MOST_PLAYERS)],
        coerce=int,
    )
    language = forms.ChoiceField(
        label=_("Language of the invitations"),
        help_text=_("For those who are new here."),
        choices=settings.LANGUAGES,
    )
    pace = forms.ChoiceField(
        label=_("Time for each move"),
        help_text=_(
            "Then the film moves on. In brackets: how long a simulated film takes. "
            "More players take longer."
        ),
        choices=_paces,
        initial="24h",
    )
    starter = forms.TypedChoiceField(
        label=_("Who starts"),
        help_text=_("The first address above is seat 2."),
        choices=_starters,
        coerce=int,
    )
    board = forms.ChoiceField(
        label=_("Board"),
        help_text=_("The short board makes a film about a third shorter."),
        choices=list(box.BOARDS.items()),
        initial="standard",
        widget=forms.RadioSelect({"class": "choices"}),
    )
    house_rules = forms.MultipleChoiceField(
        label=_("House rules"),
        choices=[
            ("opening_advance", _("The zombies advance before the very first turn too")),
            ("backing_down_loses", _("Backing down loses the conflict")),
        ],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    captions = forms.CharField(
        label=_("Captions of the board"),
        help_text=_("One a line, from space 0: nine for the standard board, six for the short."),
        required=False,
        widget=_lines(4),
    )
    nature = forms.CharField(label=_("Cards: a person's nature"), required=False, widget=_lines(3))
    place = forms.CharField(
        label=_("Cards: their place in society"), required=False, widget=_lines(3)
    )
    stake = forms.CharField(
        label=_("Cards: their stake in the disaster"), required=False, widget=_lines(3)
    )

    def clean_own_name(self) -> str:
        try:
            return own_name(self.cleaned_data["own_name"], required=False)
        except Problem as problem:
            raise forms.ValidationError(str(problem)) from None

    def clean_addresses(self) -> list[str]:
        return clean_addresses(self.cleaned_data["addresses"])

    def clean(self) -> dict[str, Any]:
        """Takes from the chosen premise what the host has left empty."""
        data = self.cleaned_data
        if data.get("premise") and not data["premise_shown"]:
            ready = asdict(self.premises[data["premise"]])
            if data.get("setting") not in ("", ready["setting"]):
                del ready["opening"]  # It fits only its own setting.
            for part, words in ready.items():
                if data.get(part) == "":
                    data[part] = words
        if data.get("title") == "":
            self.add_error("title", gettext("Give the film a title, or choose a ready premise."))
        return data

    @property
    def premises(self) -> dict[str, ReadyPremise]:
        return premises(get_language())

    @property
    def has_own_words(self) -> bool:
        return any(self[name].value() for name in ("captions", *box.SUITS))

    def plan(self, host: str) -> Plan:
        data, me = self.cleaned_data, Player.objects.find(host)
        # Hosts often list themselves.
        addresses = [host, *(each for each in data["addresses"] if Player.objects.find(each) != me)]
        return Plan(
            title=data["title"],
            addresses=addresses,
            open_seats=self.seats_to_keep(data["open_seats"], len(addresses)),
            setting=data["setting"],
            opening=data["opening"],
            pace=read_pace(data["pace"]),
            starter=data["starter"],
            board=data["board"],
            house_rules=HouseRules(**dict.fromkeys(data["house_rules"], True)),
            captions=self._listed("captions"),
            cards=[self._listed(suit) for suit in box.SUITS],
            language=data["language"],
            host_name=data["own_name"],
        )

    def _listed(self, name: str) -> list[str]:
        return [line.strip() for line in self.cleaned_data[name].splitlines() if line.strip()]


@sign_in_and_return
@require_http_methods(["GET", "HEAD", "POST"])
def new_film(request: HttpRequest) -> HttpResponse:
    host = player_of(request)
    form = NewFilm(
        request.POST if request.method == "POST" else None,
        initial={"token": submissions.new_token(), "language": host.language}
        | {"listed": "listed" in request.GET}
        | kept_values(request, NewFilm),
        label_suffix="",
    )
    if form.is_valid():
        try:
            with transaction.atomic():
                game = submissions.create_film(form.plan(host.email), form.cleaned_data["token"])
                if game:
                    form.list_if_wanted(game, form.cleaned_data["language"])
        except Problem as problem:
            form.add_error(None, str(problem))
        else:
            if game is None:
                return redirect("my_films")
            messages.success(request, gettext("Your film is set up. Now cast your character."))
            return redirect(game)
    return render(request, "games/new_film.html", {"form": form})
