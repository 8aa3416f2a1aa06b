"""Requests a second on a real server, against a floor, with 10,000 and 100,000 commanders."""
