class Problem(Exception):
    """Why a request can't be met, as one clear sentence in the player's language."""
