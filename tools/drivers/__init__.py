"""What drives the real product for the tests and the tools alike: a server, players, and browsers."""
