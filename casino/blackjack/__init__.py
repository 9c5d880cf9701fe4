"""Blackjack: its rules, its two dealers, and the measurement of their edge."""
