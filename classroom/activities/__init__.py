"""What a class does for marks or credits: who it is for, and its way from draft to closed.
Each kind of activity registers itself in `kinds`."""
