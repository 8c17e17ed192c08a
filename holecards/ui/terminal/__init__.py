"""The real terminal: its streams, its driver, and the bytes that it sends."""
