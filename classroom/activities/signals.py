from django.dispatch import Signal

# Sent inside the transaction, with `course`, whenever the gradebook may read differently.
# `column_ids` are the columns whose cells changed, which may be gone: none, if only the weights
# did. `place_ids` are the places whose cells and course marks to look at again: None for all.
marks_changed = Signal()
# Sent inside the transaction, with `marks`, a queryset of those whose credits have just been paid.
credits_paid = Signal()
