"""How large a question and an answer may be. Lengths are in characters."""

LONGEST_TEXT = 4000  # a question's, or its explanation's
LONGEST_CHOICE = 500  # also a pair's side, and a picture's description
LONGEST_IN_ALL = 12_000  # all that a phone is sent
MOST_CHOICES = 26
LONGEST_TYPED = 200
LONGEST_OPEN = 500
MOST_TYPED = 100  # accepted answers, and as many known to be wrong
MOST_POINTS = 11
LONGEST_LABEL = 60
MOST_DIGITS = 40
LARGEST_EXPONENT = 99
