"""The only place that wires things together: server, camera loop, buttons and demo."""
