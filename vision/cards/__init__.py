"""Cards and tiles: finding them in a picture, knowing them again, and reading new ones. See docs/card-reader.md."""
