"""The people and words of the tests' films. Importing them needs no Django."""

CAST = ["Ruth Okafor", "Bob", "Zoë", "Father Dunne", "Émile", "Kit"]
ADDRESSES = [f"player{seat}@example.com" for seat in range(1, 7)]
PROSE = (
    "The lights go out one after another along the street, and for a long moment nobody in the "
    "diner says a single word about it."
)
