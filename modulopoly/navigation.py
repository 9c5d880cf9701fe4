from accounts.menus import Link, Tab, add_link

for menu in ("course_teacher", "course_student"):
    add_link(
        menu,
        Link(
            "Modulopoly",
            "modulopoly:editions",
            order=24,
            tab=Tab.MATERIAL,
            help="modulopoly",
            switch="modulopoly",
        ),
    )
