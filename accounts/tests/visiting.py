"""What a person does in a browser or from a script, for tests to read as stories."""

PASSWORD = "tortilla de patatas"
HALL = "192.0.2.7"


def sign_in(client, username, password=PASSWORD, **more):
    return client.post("/sign-in/", {"username": username, "password": password, **more})


def who(client, token=None):
    headers = {"Authorization": f"Token {token}"} if token else {}
    return client.get("/api/v1/me/", headers=headers).json().get("username")


def post(client, route, token=None, **body):
    headers = {"Authorization": f"Token {token}"} if token else {}
    return client.post(f"/api/v1/{route}", body, "application/json", headers=headers)


def token_for(client, username, password=PASSWORD):
    return post(client, "auth/token/", username=username, password=password).json()["token"]
