"""The JSON API. It sees films through `audience`, and moves through the same door as mail and web.

Only `entry` may be imported from outside: the rest loads django-ninja.
"""
