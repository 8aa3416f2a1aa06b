"""A player's first visit to each page, against a floor, with 10,000 and 100,000 commanders."""
