from django.dispatch import Signal

# Sent with `course`, inside the transaction, when its places, holders, groups, sections or staff
# change.
roster_changed = Signal()
# Sent with `course`, inside the transaction, when its waiting claims change. `seated` holds the
# places that have just been given a holder.
claims_changed = Signal()
# Sent with `course`, inside the transaction, when it is archived or brought back.
archived_changed = Signal()
# Sent with `section`, inside the transaction, before it is deleted. A receiver may raise `Refused`.
section_removing = Signal()
