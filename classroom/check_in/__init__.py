"""Proof of being in the room, for any live activity: the projector's code, the page that takes
it, and the door where newcomers wait."""
