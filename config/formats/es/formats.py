"""Dates in figures, since Django's long ones crowd a table."""

DATE_FORMAT = "d/m/Y"
DATETIME_FORMAT = "d/m/Y H:i"
