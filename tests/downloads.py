import json


def downloaded(client):
    return json.loads(client.get("/accounts/download/").getvalue())
