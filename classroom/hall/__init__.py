"""What the screens of every live activity share: the console, the projector and the phone."""
