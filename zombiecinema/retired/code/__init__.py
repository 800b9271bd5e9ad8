"""Code that a release offered and the product no longer uses."""
