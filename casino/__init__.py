"""Blackjack and roulette for play credits.
Every round's chance can be checked afterwards."""
