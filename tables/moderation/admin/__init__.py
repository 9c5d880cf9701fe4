from tables.moderation.admin import people, reports

__all__ = ["people", "reports"]
