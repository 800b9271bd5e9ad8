"""The public shelf, and the search of it or of one's own films."""

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import box
from games.archive.filters import LENGTHS, OTHER_LANGUAGE, STATES, Filters
from games.archive.shelf import own_shelf, public_shelf
from games.views.access import player_of
from games.views.typed import line, number

ANY = ("", _("Any"))


class FilterForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[ANY, *settings.LANGUAGES, (OTHER_LANGUAGE, _("Another language"))],
        required=False,
    )
    length = forms.ChoiceField(
        label=_("Time to read"),
        choices=[ANY, *((code, name) for code, (name, _test) in LENGTHS.items())],
        required=False,
    )
    state = forms.ChoiceField(
        label=_("Finished or running"),
        choices=[ANY, *((code, name) for code, (name, _test) in STATES.items())],
        required=False,
    )
    without = forms.MultipleChoiceField(
        label=_("Leave out films with"),
        choices=list(box.CONTENT_NOTES.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "choices"}),
    )

    @property
    def chosen(self) -> list[str]:
        """Names the filters that are set, for the line that stands for the folded form."""
        names = []
        for name, value in self.cleaned_data.items():
            labels = {each.data["value"]: each.choice_label for each in self[name]}
            if name == "without":
                names += [_("Without: {note}").format(note=labels[code]) for code in value]
            elif value:
                names.append(str(labels[value]))
        return names


@require_safe
@never_cache
def shelf(request: HttpRequest) -> HttpResponse:
    typed, form = line(request.GET, "q"), FilterForm(request.GET)
    # A filter that we don't know is marked in the form, and the others still hold.
    form.is_valid()
    chosen = form.cleaned_data
    filters = Filters(
        language=chosen.get("language", ""),
        length=chosen.get("length", ""),
        state=chosen.get("state", ""),
        without=tuple(code for code in box.CONTENT_NOTES if code in request.GET.getlist("without")),
        film=line(request.GET, "film"),
    )
    found = public_shelf(number(request.GET, "page") or 1, typed, filters=filters)
    context = {"shelf": found, "typed": typed, "form": form, "filtered": form.has_changed()}
    return render(request, "stories/shelf.html", context)


@login_required
@require_safe
@never_cache
def search_my_films(request: HttpRequest) -> HttpResponse:
    typed, page = line(request.GET, "q"), number(request.GET, "page") or 1
    found = own_shelf(player_of(request), page, typed, Filters(film=line(request.GET, "film")))
    return render(request, "games/search.html", {"shelf": found, "typed": typed})
