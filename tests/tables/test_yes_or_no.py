import pytest

from games.language.yes_or_no import yes_or_no

ANSWERS = {
    ("admit", True): [
        *("YES!!", "y", "👍", "Sure, why not?", "Let her in", "No problem, welcome aboard!"),
        *("Hi,\n\nsounds great, give Sam a seat.\n\nThanks\nAnn", "*Yes*", "I don’t mind"),
        *("Good morning! Admit him please.", "Yes. We have no other takers at the moment."),
        *("Ja, gerne", "Nimm sie auf!", "Klar, warum nicht", "Natuerlich", "Guten Morgen, passt."),
    ],
    ("admit", False): [
        *("No", "no thanks", "Don't let him in", "Sorry, not this time.", "Please decline"),
        *("I'd rather not", "That is not okay", "We are full, sorry", "No, I don't think so"),
        *(
            "Nein danke",
            "Lieber nicht",
            "no he sounds dull",
            "Bitte nicht aufnehmen",
            "Nee, lehne ihn ab",
        ),
    ],
    ("admit", None): [
        *("", "Who is that?", "Yes, if he has played before", "Maybe", "yes no", "Not sure"),
        *("Don't turn him away", "Let me think about it", "Ok, let me ask Ben first", "Thanks"),
        *("I have no time to look at this today", "Vielleicht", "Ja, wenn er Deutsch kann"),
        *("Yes " * 500, "No experience needed", "no let him in"),
    ],
    ("remove", True): ["Agreed, kick him", "Ja, er muss gehen", "Sadly yes."],
    ("remove", False): ["Let him stay", "Don't remove her", "Give him another chance", "Er bleibt"],
    ("remove", None): ["He can't stay", "Yes, let him stay", "What did he do?", "Welcome"],
    ("list", True): ["Fine by me", "No objections", "Einverstanden", "List it again"],
    ("list", False): ["Let's keep it private", "Wir bleiben lieber unter uns", "I don't agree"],
}


@pytest.mark.parametrize(("about", "meant"), ANSWERS)
def test_a_plain_answer_is_read_as_meant_or_not_at_all(about, meant):
    read = {text: yes_or_no(text, about) for text in ANSWERS[about, meant]}
    assert read == dict.fromkeys(read, meant)
