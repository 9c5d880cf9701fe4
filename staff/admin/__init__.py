from staff.admin import people, reports, tables

__all__ = ["people", "reports", "tables"]
