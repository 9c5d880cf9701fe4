from accounts.menus import Link, Tab, add_link

for menu, tab in (("course_teacher", Tab.MATERIAL), ("course_student", Tab.GAMES)):
    add_link(
        menu,
        Link(
            "Modulopoly",
            "modulopoly:editions",
            order=24,
            tab=tab,
            help="modulopoly",
            switch="modulopoly",
        ),
    )
