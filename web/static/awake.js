// Keeps the screen on, as far as a browser allows.
import { hasSound } from "./preferences.js";
import { audio } from "./sound.js";

const isIos = "standalone" in navigator;
let video;

/** Over plain HTTP there is no wake lock, but iOS stays awake while a video with a sound track plays, even a silent
 * one. That may stop the phone's own music, so it is done only with sound on. It must start within a tap.
 */
function playNothing() {
  if (!hasSound()) return video?.pause();
  if (!video) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    const pen = canvas.getContext("2d");
    setInterval(() => pen.fillRect(0, 0, 16, 16), 1000);
    const streams = [canvas.captureStream(), audio().createMediaStreamDestination().stream];
    video = Object.assign(document.createElement("video"), { id: "awake", playsInline: true, ariaHidden: "true" });
    video.srcObject = new MediaStream(streams.flatMap((stream) => stream.getTracks()));
    document.body.append(video);
  }
  video.play().catch(() => {});
}

const lock = () => document.hidden || navigator.wakeLock.request("screen").catch(() => {});

if (navigator.wakeLock) {
  lock();
  document.addEventListener("visibilitychange", lock);
} else if (isIos) {
  addEventListener("click", playNothing);
}
