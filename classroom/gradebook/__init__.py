"""A course's one gradebook: the marks of its activities, rulings by hand, weights and policies.
It also fills the teacher's own spreadsheet."""
