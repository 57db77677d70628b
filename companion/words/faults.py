"""What is wrong with a device, by the cause that it gives."""

from companion.words.marks import N_

FAULTS = {
    "no_camera": N_("No camera was found. Tap the dice in."),
    "camera_busy": N_("Another program seems to be using the camera. Close it, and tap the dice in meanwhile."),
    "camera_forbidden": N_("This account may not use the camera. Add it to the group “video”."),
    "camera_silent": N_("The camera is not answering. Check its cable, and tap the dice in meanwhile."),
    "camera_driver": N_("The camera's software does not load. Run the installer again."),
    "camera_failed": N_("The camera has failed. Tap the dice in."),
    "bad_picture": N_("A picture in the folder cannot be read, and was skipped."),
    "no_pins": N_("This computer has no pins for buttons."),
    "pins_forbidden": N_("This account may not use the pins. Add it to the group “gpio”."),
    "pins_driver": N_("The buttons' software does not load. Run the installer again."),
    "pin_busy": N_("A pin cannot be used. Choose another one in the settings file."),
    "no_shutdown": N_("This computer cannot be shut down from here."),
}
