"""Short ways to do what an admin does."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        kind = attrs.get("type")
        if tag in ("select", "textarea"):
            self.open = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self.open] = attrs["value"]
        elif tag == "input" and "name" in attrs and kind not in ("submit", "file"):
            if kind not in ("checkbox", "radio"):
                self.values[attrs["name"]] = attrs.get("value", "")
            elif "checked" in attrs:
                self.values[attrs["name"]] = attrs.get("value", "on")

    def handle_data(self, data):
        if self.open and self.lasttag == "textarea":
            self.values[self.open] = data.strip()

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def as_drawn(response):
    """What a browser would send from the page's forms, untouched."""
    fields = _Fields()
    fields.feed(response.content.decode())
    return fields.values


def submit(client, url, **changes):
    """Opens a form, changes some fields and sends it. False clears a box."""
    return client.post(url, as_drawn(client.get(url)) | changes)


def errors_of(response):
    form = response.context["adminform"].form if "adminform" in response.context else None
    return (form or response.context["form"]).errors
