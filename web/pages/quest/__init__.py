"""The parts of the screens that only Munchkin Quest has. On the map a room is 100 units square, and 0, 0 is the
Entrance's top left corner."""
