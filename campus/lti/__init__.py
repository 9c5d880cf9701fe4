"""Speaks LTI 1.3 with a platform. It knows nothing of Recreo's courses."""
