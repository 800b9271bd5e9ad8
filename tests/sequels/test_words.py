"""Which plain words ask for a sequel, or bring back a survivor."""

import pytest

from games.language.sequel_words import find_return, find_wish, mentions_sequel, wants_to_rejoin

WISHES = [
    *("let's play again", "Lets play again!!!", "LET’S DO IT AGAIN", "Play again", "“Play again”"),
    *("Again!", "Sequel please", "Yes please, a sequel!", "Another round!", "One more!"),
    *("I'm up for another one.", "We should do this again", "I'd love to play again 🙂"),
    *("Hi all,\n\nwhat an ending. Let's play again!\n\nCleo", "Let's play again, I can't wait"),
    *("I never laughed so much. Let's make a sequel.", "Brilliant - same again!"),
    *("Nochmal!", "noch mal", "Nochmal spielen", "Lasst uns gleich nochmal spielen"),
    *("Das war super, nochmal!", "Ja, gerne noch eine Runde.", "Fortsetzung, bitte!"),
    *("Ich hätte Lust auf eine Fortsetzung", "Ich wuerde gerne nochmal spielen", "Zugabe!"),
]
VAGUE = [
    *("Shall we play again?", "Anyone up for a sequel?", "Let's play again sometime"),
    *("Let's play again, but not before March", "If you all want to, let's play again"),
    *("Let's play again. Maybe in the summer.", "“Let's play again,” said the priest."),
    *("Nochmal?", "Vielleicht spielen wir ja nochmal", "Fortsetzung gern, aber erst im Herbst"),
    "That ending cries out for a sequel",
]
OTHER = [
    *("Thanks again!", "Thanks, again!", "Danke nochmal!", "Nochmal, vielen Dank", "Never again"),
    *("I don't want to play again", "No sequel for me", "Bitte keine Fortsetzung", "Yes"),
    *("I read it again. Lovely.", "Schick mir das Buch nochmal", "Publish it"),
]


@pytest.mark.parametrize("text", WISHES)
def test_a_wish(text):
    assert find_wish(text)


@pytest.mark.parametrize("text", VAGUE)
def test_talk_of_a_sequel_is_no_wish_yet(text):
    assert (find_wish(text), mentions_sequel(text)) == (None, True)


@pytest.mark.parametrize("text", OTHER)
def test_other_words_are_left_alone(text):
    assert (find_wish(text), mentions_sequel(text)) == (None, False)


@pytest.mark.parametrize(
    "text",
    [
        *("Zoë", "zoe park again please", "Zoë returns!", "Yes! I'll play Zoe again.", "Same"),
        *("Same character as last time", "Bring her back", "Count me in, and I'd like to keep Zoë"),
        *("Ich nehme wieder die Zoë", "Can I play Zoë again?", "I think I'll just be Zoë again"),
        *("Wieder Zoë", "Ich nehme wieder Zoë", "Zoë kehrt zurück.", "Gleiche Figur, bitte"),
    ],
)
def test_a_return(text):
    assert find_return(text, "Zoë Park")


@pytest.mark.parametrize(
    "text",
    [
        *("Zoë Park. A year older, and done with running.", "Not Zoë again", "Can Zoë return?"),
        *("Kit Park, Zoë's brother", "I'll play Zoë's sister", "Ich spiele nicht wieder Zoë"),
        "Yes",
    ],
)
def test_no_return(text):
    assert find_return(text, "Zoë Park") is None


@pytest.mark.parametrize(
    "text", ["I'll join you next time", "Beim nächsten Mal bin ich wieder dabei", "I'm in Spain"]
)
def test_a_polite_no_takes_no_seat(text):
    assert not wants_to_rejoin(text)
