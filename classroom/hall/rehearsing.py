"""The simulated class with which a teacher tries an activity alone."""

# The teacher can try a student's phone, from this seat.
TEACHERS_SEAT = 0
# Stars, which nobody will take for real students.
ALIASES = (
    *("Vega", "Altair", "Deneb", "Rigel", "Mira", "Antares", "Capella", "Castor", "Adhara"),
    *("Polaris", "Spica", "Regulus", "Maia", "Atlas", "Electra", "Alcor", "Mizar", "Sirius"),
    *("Bellatrix", "Canopus"),
)
ARRIVE_TOGETHER = 4
ARRIVAL_PACE = 700  # milliseconds
