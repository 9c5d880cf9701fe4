from campus.models.courses import Connection, Delivery, Group, LineItem, Member, Sends
from campus.models.issuers import Issuer, Platform, Provider
from campus.models.people import Arrival, Handshake, Identity

__all__ = [
    "Arrival",
    "Connection",
    "Delivery",
    "Group",
    "Handshake",
    "Identity",
    "Issuer",
    "LineItem",
    "Member",
    "Platform",
    "Provider",
    "Sends",
]
