"""People: signing in, tokens, profiles and who may do what.
Its sub-apps hold courses, the credits ledger and moderation."""

import old_names  # noqa: F401
