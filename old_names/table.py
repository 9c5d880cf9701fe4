"""Each released name that has moved, and where it is now."""

# A package's modules go with it, unless they have a line of their own.
MODULES = {
    "accounts.append_only": "live.append_only",
    "accounts.body_limit": "live.body_limit",
    "accounts.refusals": "refusals",
    "accounts.wording": "refusals.wording",
    "classroom.terms.cards": "quiz.cards",
    "classroom.terms.management.commands.terms_pdf": "quiz.management.commands.terms_pdf",
    "quiz.terms": "classroom.terms",
    "tables.admin": "staff.admin.tables",
    "tables.moderation": "staff",
}

# Names that have left a module, which goes by its name of today.
NAMES: dict[str, dict[str, str]] = {}
