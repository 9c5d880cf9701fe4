"""The credits ledger: double entry, whole numbers, append-only.
Every app moves credits through its services."""
