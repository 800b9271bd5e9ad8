"""The site around the game: accounts, mail, background work and the commands that run it."""

from zombiecinema.retired import finder

finder.install()
