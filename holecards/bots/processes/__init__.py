"""Running bots in a process of their own, for plug-ins and the arena."""
