from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2idHasher(Argon2PasswordHasher):
    """OWASP's first choice of costs, which lets a whole hall sign in at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
