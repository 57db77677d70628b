from tools.drivers.browser import *  # noqa: F403
