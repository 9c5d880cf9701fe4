"""Reports, blocks and sanctions, and the log of what staff did.
Sanctions cover games and chat, never a marked quiz."""
