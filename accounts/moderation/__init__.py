"""Reports, blocks, sanctions and the log of what staff do.
The pages that also need tables and chat are in `staff`."""
