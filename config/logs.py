"""Logging, as plain lines or as one JSON object a line. There is no access log."""

import json
import logging
from datetime import UTC, datetime
from typing import Any

import environ


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry)


def settings_for(env: environ.Env) -> dict[str, Any]:
    style = "json" if env.str("RECREO_LOG_FORMAT", "") == "json" else "plain"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "json": {"()": JsonLines},
            "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        },
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": style}},
        "root": {"handlers": ["stderr"], "level": env.str("RECREO_LOG_LEVEL", "WARNING").upper()},
        "loggers": {
            "django": {"handlers": [], "level": "NOTSET"},
            # A refused request is the client's affair, and its address may hold a secret link.
            "django.request": {"level": "ERROR"},
            "django.security.csrf": {"level": "ERROR"},
        },
    }
