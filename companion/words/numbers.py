"""Numbers as the cards print them."""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
