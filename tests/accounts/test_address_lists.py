import pytest
from django.core.exceptions import ValidationError

from zombiecinema.accounts.addresses import clean_address, clean_addresses

ALL = ["a@x.com", "b@x.com", "c@x.com"]


@pytest.mark.parametrize(
    "typed",
    [
        "a@x.com Bo <b@x.com> c@x.com",
        '"a@x.com", "b@x.com", c@x.com',
        '"a@x.com" "b@x.com" Cy <c@x.com>',
        '"a@x.com", Bo <b@x.com>, "Cy" <c@x.com>',
        "'a@x.com'; “b@x.com”; „c@x.com“",
        '"Berg, Ann" <a@x.com>, "Bo \\"B\\" Lund" <b@x.com>,"c@x.com" <c@x.com>',
        '"ann@old.org" <a@x.com>, b@x.com <b@x.com>, c@x.com<mailto:c@x.com>',
        "Berg, Ann <a@x.com>; O'Neil, Bo <b@x.com>; Cy (home, work) <c@x.com>;",
        "Dr. Ann B. Berg <a@x.com> Bo @ work <b@x.com> J.R. <c@x.com>",
        "a@x.com, b@x.com and c@x.com.",
        "a@x.com & b@x.com und C@X.com",
        "Ann (a@x.com), b@x.com (Bo), Cy [mailto:c@x.com]",
        "- a@x.com\r\n• b@x.com\r3. Cy: c@x.com\n\n",
        "To: a@x.com, mailto:b@x.com\nCc: c@x.com",
        "Ann\tBerg\ta@x.com\nb@x.com\tBo\n\tc@x.com\t",
        "a@x.com\tb@x.com\tc@x.com",
        "\ufeffa@x.com\u00a0\u202ab@x.com\u202c，c＠x.com\u200b",
        '["a@x.com", "b@x.com", "c@x.com"]',
        "[a@x.com](mailto:a@x.com) <b@x.com> < c@x.com >",
    ],
)
def test_a_pasted_list_loses_nobody(typed):
    assert clean_addresses(typed) == ALL


@pytest.mark.parametrize(
    ("typed", "culprit"),
    [
        ("a@x.com bob", "bob"),
        ("Ann, Bo <b@x.com>", "Ann"),
        ('"Ann", b@x.com', "Ann"),
        ("annexample.com Bo <b@x.com>", "annexample.com"),
        ("a@x Bo <b@x.com>", "a@x"),
        ("Bo <b.x.com>", "b.x.com"),
        ("Bo <>", "<>"),
        ("a@x.comb@x.com", "a@x.comb@x.com"),
        ("Ann\ta@x.com\nBo\t", "Bo"),
    ],
)
def test_what_may_be_somebody_is_named_in_an_error(typed, culprit):
    with pytest.raises(ValidationError, match=f"“{culprit}”"):
        clean_addresses(typed)


def test_a_surname_is_known_by_the_address_after_it():
    assert clean_addresses("Berg, Ann <ann.berg@x.com>, o'neil@x.com") == [
        "ann.berg@x.com",
        "o'neil@x.com",
    ]


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("b@straße.de", "b@xn--strae-oqa.de"),
        ("B@Bücher.de", "b@xn--bcher-kva.de"),
        ("b@bu\u0308cher.de", "b@xn--bcher-kva.de"),
        ("b@xn--strae-oqa.de", "b@xn--strae-oqa.de"),
    ],
)
def test_an_international_domain_stays_itself(typed, address):
    assert clean_address(typed) == address
