#!/usr/bin/env bash
# Double-click this on macOS: it sets Recreo up, serves it and opens the browser.
cd "$(dirname "$0")" && scripts/setup && exec .venv/bin/python manage.py laptop "$@"
