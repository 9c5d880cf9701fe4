"""`check_take6`: tries another program's engine on turns whose right outcome is known."""
