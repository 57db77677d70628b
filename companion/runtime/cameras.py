"""The camera that the settings name."""

from companion.storage.settings import Settings
from hardware.camera import Opener, opener_for
from hardware.frames import Optics
from hardware.recordings import Decoder
from vision import pictures

DECODER = Decoder(pictures.load_picture, pictures.SUFFIXES)


def camera_of(settings: Settings) -> Opener | None:
    """What opens it, or None if it is turned off. Raises ValueError for a choice that cannot work."""
    return opener_for(settings.camera, Optics(settings.camera_width, settings.mains_hz, settings.focus_cm), DECODER)
