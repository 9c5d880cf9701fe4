"""Roulette, at fixed odds or for a shared pot."""
