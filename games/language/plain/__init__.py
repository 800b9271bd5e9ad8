"""Reads a reply in plain words: which move it makes, what is story and what is table talk."""
