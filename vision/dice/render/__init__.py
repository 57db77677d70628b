"""A small ray caster for dice, shared by the virtual tray, the tests and the training generator.

Axes are the picture's: x right, y down, z towards the camera. Every face lies one unit from its die's centre.
"""
