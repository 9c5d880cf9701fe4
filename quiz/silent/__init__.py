"""Silent guesses, and the question that fills the minute of writing, outside the rules.
A guess is only stored while hands race. It is judged when its turn ends, and reported after."""
