"""A course's bank of questions, filed under the same topics as its terms and behind the same gate.
Activities take their own copies, as the values of `content`."""
