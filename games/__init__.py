"""The game: its rules, and films as they are played, mailed, shown and archived."""

from importlib import import_module

# Installs the hook for released paths, which needs only the standard library, as the rules do.
import_module("zombiecinema")
