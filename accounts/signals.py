from django.dispatch import Signal

# Sent with `user`, inside the transaction, when their name or what they wear has changed.
look_changed = Signal()

# Sent with `user` and their `place`, from 1 to 3, inside the transaction.
trophy_won = Signal()

# Sent with `user`, before their account is marked as a program's. A receiver may raise `Refused`.
becoming_a_program = Signal()
