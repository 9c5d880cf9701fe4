"""Solo practice of a course's open topics, spaced with FSRS.
It earns credits and never changes a mark."""
