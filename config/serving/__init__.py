"""Running the site: the servers, their workers, and the address that phones use."""
