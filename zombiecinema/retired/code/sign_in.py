class MayStartOver:
    """A mixin with nothing left to do: any sign-in page now lets a visitor start over."""
