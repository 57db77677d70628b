"""Choosing a source of frames, and keeping it running on a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from hardware.faults import Fault
from hardware.frames import WHOLE, Area, CameraError, Frame, FrameSource, Optics, OutOfFramesError, Pixels
from hardware.picamera import PiCameraSource
from hardware.recordings import Decoder, FolderSource, VideoSource
from hardware.webcam import WebcamSource, find_webcams

log = logging.getLogger(__name__)

Opener = Callable[[], FrameSource]

FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 4.0
STALL_SECONDS = 30.0
CLOSE_SECONDS = 4.0
MOST_FAILED_FRAMES = 3


@dataclass(frozen=True)
class CameraState:
    """`missing` has never worked and `lost` has; both are retried. `ended` is a recording that ran out.

    While `adjusting`, a camera works but sees nothing.
    """

    status: Literal["off", "missing", "lost", "adjusting", "ready", "ended"]
    fault: Fault | None = None


def _open_any(optics: Optics) -> FrameSource:
    faults = []
    webcams: list[Opener] = [partial(WebcamSource, device, optics) for device in find_webcams()]
    openers: list[Opener] = [partial(PiCameraSource, optics), *webcams]
    for opener in openers:
        try:
            return opener()
        except CameraError as error:
            faults.append(error.fault)
    cause = next((fault.cause for fault in faults if fault.cause != "no_camera"), faults[0].cause)
    details = [fault.detail for fault in faults]
    raise CameraError(cause, " ".join(details if webcams else ["No USB webcam is plugged in.", *details]))


def opener_for(spec: str, optics: Optics, decoder: Decoder) -> Opener | None:
    """What opens `auto`, `ribbon`, a webcam's device or number, a video or a folder; None for `none`.

    A device need not be plugged in yet. Anything else that cannot work raises ValueError with the cause.
    """
    match spec.strip().lower():
        case "none":
            return None
        case "auto":
            return partial(_open_any, optics)
        case "ribbon":
            return partial(PiCameraSource, optics)
    try:
        return _opener_at(spec if Path(spec).exists() else spec.strip(), optics, decoder)
    except OSError as error:
        raise ValueError(f"The camera '{spec}' cannot be reached: {error.strerror}.") from error


def _opener_at(spec: str, optics: Optics, decoder: Decoder) -> Opener:
    path = Path(spec).absolute()
    if spec and path.is_dir():
        return partial(FolderSource, path, decoder)
    if path.is_file():
        if decoder.is_picture(path):
            raise ValueError(f"Give the folder that holds it, and not a single picture: {path}")
        try:
            VideoSource(path).close()
        except CameraError as error:
            raise ValueError(str(error)) from error
        return partial(VideoSource, path)
    if spec.isdecimal():
        return partial(WebcamSource, int(spec), optics)
    if spec.startswith(("/dev/video", "/dev/v4l/")) or path.is_char_device():
        return partial(WebcamSource, str(path), optics)
    raise ValueError(f"There is no folder, video or device '{spec}'. The other choices are auto, ribbon and none.")


class Camera:
    """Hands each frame to `on_frame` and each change of state to `on_state`, and reopens a source that fails.

    Both are called on the capture thread. An exception in either is logged and capture goes on, but while one frame
    after another fails, the camera counts as lost.
    `area` is where the tray is, or None for the whole picture, and may be set from any thread.
    """

    def __init__(
        self,
        opener: Opener | None,
        on_frame: Callable[[Frame], None],
        on_state: Callable[[CameraState], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.area: Area | None = None
        self._opener = opener
        self._on_frame = on_frame
        self._on_state = on_state
        self._clock = clock
        self._state: CameraState | None = None
        self._source: FrameSource | None = None
        self._has_worked = False
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._early_cues = self._failed_frames = 0
        self._cue_lock = threading.Lock()
        self._closing = threading.Event()
        self._last_progress = clock()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> None:
        if self._opener is None:
            self._report(CameraState("off"))
        else:
            self._last_progress = self._clock()
            self._thread.start()

    def cue(self) -> None:
        """Say that a throw is awaited. A source that is not open yet hears it when it opens."""
        with self._cue_lock:
            if self._source is None:
                self._early_cues += 1
            else:
                self._source.cue()

    def still(self) -> Pixels | None:
        """The present view in more pixels than a frame has, or None if this camera has no more to give.

        Call it only from `on_frame`. It takes up to about a second, in which the camera says that it is adjusting.
        Places in the frame, as fractions of its sides, are the same in the still.
        """
        if self._source is None or not self._source.has_stills:
            return None
        self._report(CameraState("adjusting"))
        try:
            return self._source.still()
        except Exception:  # If the camera itself has failed, its next read says so.
            log.exception("No still could be taken.")
            return None

    def is_making_progress(self) -> bool:
        """False only when the capture thread is stuck. A camera that is absent is a state to show, not a hang."""
        return not self._thread.is_alive() or self._clock() - self._last_progress < STALL_SECONDS

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        while self._opener and not self._closing.is_set():
            self._last_progress = self._clock()
            try:
                self._capture(self._opener())
            except OutOfFramesError:
                self._report(CameraState("ended", self._state.fault if self._state else None))
                return
            except Exception as error:
                self._report_failure(error)
            self._closing.wait(self._retry_seconds)
            self._retry_seconds = min(2 * self._retry_seconds, LONGEST_RETRY_SECONDS)

    def _capture(self, source: FrameSource) -> None:
        try:
            with self._cue_lock:
                self._source = source
                for _ in range(self._early_cues):
                    source.cue()
                self._early_cues = 0
            while not self._closing.is_set():
                # With a loose cable a camera still opens, so it is ready only once a read has come back.
                source.area = self.area or WHOLE
                frame = source.read()
                self._has_worked, self._retry_seconds = True, FIRST_RETRY_SECONDS
                if self._failed_frames < MOST_FAILED_FRAMES:
                    self._report(CameraState("adjusting" if source.is_adjusting else "ready", source.fault))
                if frame is not None:
                    self._hand_over(frame)
                self._last_progress = self._clock()
        except CameraError as error:
            self._report_failure(error)  # Before closing, which a stuck driver may never finish.
            raise
        finally:
            with self._cue_lock:
                self._source = None
            source.close()

    def _hand_over(self, frame: Frame) -> None:
        try:
            self._on_frame(frame)
            self._failed_frames = 0
        except Exception as error:
            self._failed_frames += 1
            if self._failed_frames < MOST_FAILED_FRAMES:
                log.exception("A frame could not be handled.")
            else:
                fault = Fault("camera_failed", f"Its pictures cannot be handled ({type(error).__name__}).")
                self._report(CameraState("lost", fault))

    def _report_failure(self, error: Exception) -> None:
        status: Literal["lost", "missing"] = "lost" if self._has_worked else "missing"
        if isinstance(error, CameraError):
            self._report(CameraState(status, error.fault))
        else:
            self._report(CameraState(status, Fault("camera_failed", repr(error))), error)

    def _report(self, state: CameraState, cause: Exception | None = None) -> None:
        if state == self._state:
            return
        self._state = state
        log.info("Camera %s. %s", state.status, state.fault.detail if state.fault else "", exc_info=cause)
        try:
            self._on_state(state)
        except Exception:
            log.exception("The camera's state could not be handled.")
