"""Puts the site together: settings, URLs and the ASGI application.
Its commands serve the site and look after its data."""
