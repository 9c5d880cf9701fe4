"""Measures the real server over real sockets on loopback. See docs/performance.md."""
