"""Each released name that has moved, and where it is now."""

# A package's modules go with it, unless they have a line of their own.
MODULES = {
    "accounts.append_only": "live.append_only",
    "accounts.body_limit": "live.body_limit",
    "accounts.refusals": "refusals",
    "accounts.wording": "refusals.wording",
    "classroom.terms.cards": "quiz.cards",
    "classroom.terms.management.commands.terms_pdf": "quiz.management.commands.terms_pdf",
    "modulopoly.reading.aiken": "classroom.bank.files.aiken",
    "modulopoly.reading.gift": "classroom.bank.files.gift",
    "modulopoly.reading.moodle": "classroom.bank.files.moodle",
    "modulopoly.reading.sheets": "classroom.bank.files.sheets",
    "quiz.clues.inflection": "documents.dictionary.inflection",
    "quiz.clues.lexicon": "documents.dictionary.lexicon",
    "quiz.clues.spelling": "documents.dictionary.spelling",
    "quiz.codes": "classroom.check_in.codes",
    "quiz.invitations": "old_names.quiz_invitations",
    "quiz.marks.directory": "classroom.gradebook.directory",
    "quiz.marks.filling": "classroom.gradebook.filling",
    "quiz.practice": "study.practice",
    "quiz.terms": "classroom.terms",
    "tables.admin": "staff.admin.tables",
    "tables.moderation": "staff",
}

# Names that have left a module, which goes by its name of today.
NAMES: dict[str, dict[str, str]] = {
    "modulopoly.reading": {
        "MOST_ENTRIES": "classroom.bank.files.reader:MOST_ENTRIES",
        **{name: f"classroom.bank.files.{name}:" for name in ("aiken", "gift", "moodle", "sheets")},
    },
    "modulopoly.reading.drafts": {
        "FULL_MARKS": "classroom.bank.files.drafts:FULL_MARKS",
        "has_media": "classroom.bank.files.texts:has_media",
        "in_words": "classroom.bank.files.texts:in_words",
        "of_another_kind": "classroom.bank.files.drafts:of_another_kind",
        "true_or_false": "classroom.bank.files.drafts:true_or_false",
        "weighed": "classroom.bank.files.drafts:weighed",
    },
    "classroom.gradebook.filling.entries": {"of_quiz": "quiz.marks.entries:of_quiz"},
    "modulopoly.cards": {
        name: f"classroom.terms.rivals:{name}"
        for name in ("RIVALS_COMPARED", "WRONG_ANSWERS", "Word")
    },
    "quiz.api": {
        "QuizCodeSerializer": "classroom.check_in.rest:CodeSerializer",
        "QuizDoorSerializer": "classroom.check_in.rest:DoorSerializer",
    },
    "quiz.marks.api.serializers": {"MarksPreview": "classroom.gradebook.api.files:MarksPreview"},
    "quiz.marks.api.views": {"A_FILE": "classroom.gradebook.api.files:A_FILE"},
    "quiz.marks.forms": {
        "PolicyForm": "classroom.gradebook.forms:PolicyForm",
        **{
            name: f"classroom.gradebook.filling.forms:{name}"
            for name in ("LayoutForm", "UploadForm", "chosen_in", "signature")
        },
    },
    "quiz.marks.services.grading": {
        "remember_layout": "classroom.gradebook.services.habits:remember_layout"
    },
    "quiz.marks.services.holding": {"stated": "classroom.activities.services:stated"},
    "quiz.marks.sources": {
        name: f"classroom.gradebook.sources:{name}" for name in ("EXTENSIONS", "download_filled")
    },
    "quiz.marks.spreadsheets": {
        "as_file": "classroom.gradebook.spreadsheets:as_file",
        "gradebook_sheets": "old_names.quiz_gradebook:gradebook_sheets",
    },
    "quiz.marks.views.courses": {
        "gradebook": "classroom.gradebook.views.book:book",
        "mine": "classroom.gradebook.views.book:mine",
    },
    "quiz.marks.views.files": {"UPLOAD_KIND": "classroom.gradebook.views.files:UPLOAD_KIND"},
    "quiz.queries": {"quiz_showing": "old_names.quiz_invitations:quiz_showing"},
    "quiz.rehearsal.students": {"ALIASES": "classroom.hall.rehearsing:ALIASES"},
    "quiz.views": {"check_in": "classroom.check_in.views:check_in"},
    "study.practice.queries": {"EASY_WORDS": "quiz.past_turns:EASY_WORDS"},
}
