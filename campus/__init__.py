"""The school's own systems: single sign-on by OpenID Connect, and learning platforms by LTI 1.3.
It does nothing, and shows nothing, until an admin registers one.
"""
