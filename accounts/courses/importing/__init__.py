"""The one way in for a course's lists: upload, say which column is which, preview, save.

The roster and the term list each supply an `Importer`.
"""
