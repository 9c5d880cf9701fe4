"""Each released name that has moved, and where it is now."""

# A package's modules go with it, unless they have a line of their own.
MODULES = {
    "accounts.append_only": "live.append_only",
    "accounts.body_limit": "live.body_limit",
    "accounts.refusals": "refusals",
    "accounts.wording": "refusals.wording",
    "classroom.terms.cards": "quiz.cards",
    "classroom.terms.management.commands.terms_pdf": "quiz.management.commands.terms_pdf",
    "quiz.codes": "classroom.check_in.codes",
    "quiz.invitations": "old_names.quiz_invitations",
    "quiz.terms": "classroom.terms",
    "tables.admin": "staff.admin.tables",
    "tables.moderation": "staff",
}

# Names that have left a module, which goes by its name of today.
NAMES: dict[str, dict[str, str]] = {
    "modulopoly.cards": {
        name: f"classroom.terms.rivals:{name}"
        for name in ("RIVALS_COMPARED", "WRONG_ANSWERS", "Word")
    },
    "quiz.api": {
        "QuizCodeSerializer": "classroom.check_in.rest:CodeSerializer",
        "QuizDoorSerializer": "classroom.check_in.rest:DoorSerializer",
    },
    "quiz.queries": {"quiz_showing": "old_names.quiz_invitations:quiz_showing"},
    "quiz.views": {"check_in": "classroom.check_in.views:check_in"},
}
