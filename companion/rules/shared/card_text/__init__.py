"""What rooms, monsters, Items, races, classes and other cards say: one mechanism, for both games."""
