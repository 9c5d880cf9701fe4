"""The words of Spanish, English, French and Catalan, offline: their forms and translations."""
