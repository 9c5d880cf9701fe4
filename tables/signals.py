from django.dispatch import Signal

# Sent with the `snapshot` of a table that has finished or been closed, in that move's transaction.
ended = Signal()
