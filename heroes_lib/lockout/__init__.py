"""Fits django-axes, which locks out those who guess passwords, to this site."""
