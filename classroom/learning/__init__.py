"""How each student did on each term and question, wherever it was asked.
Sources write it through `reporting`. Practice, goals and the teacher's overview read it."""
