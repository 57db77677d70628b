"""What a component says, shown as sentences and taught by tapping them."""
