from accounts.menus import Panel, add_panel

add_panel("course_settings", Panel("copies/settings.html", 10, lambda _user, _course: {}))
add_panel("new_course", Panel("copies/new_course.html", 20, lambda _user, _course: {}))
