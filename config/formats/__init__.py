"""How dates are written, where Django's own way for a language will not do."""
