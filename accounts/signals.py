from django.dispatch import Signal

# Sent with `user`, inside the transaction, when their name or what they wear has changed.
look_changed = Signal()
