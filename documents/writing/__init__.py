"""Writes CSV files and workbooks in which users' text stays text, and sends them as downloads.
It also fills a teacher's own gradebook, changing only the cells that were asked for."""
