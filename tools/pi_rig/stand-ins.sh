#!/bin/bash
# Runs in a throwaway root, and fills /archive with stand-ins for the packages that only Raspberry Pi OS has.
# They hold the real libraries from PyPI. Every change made to those is below.
set -euo pipefail
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
apt-get update -q
apt-get install -qy --no-install-recommends python3-pip python3-dev gcc libc6-dev swig

begin() { name=$1 site=/tmp/$1/usr/lib/python3/dist-packages; mkdir -p "$site" "/tmp/$1/DEBIAN"; }
take() { PYPI=1 pip install --quiet --no-deps --target "$site" "$@"; }
finish() {
    printf 'Package: %s\nVersion: 99\nArchitecture: all\nMaintainer: rig\nDepends: %s\nDescription: stand-in\n' \
        "$name" "$1" >"/tmp/$name/DEBIAN/control"
    dpkg-deb -Znone --build "/tmp/$name" "/archive/$name.deb"
    {
        cat "/tmp/$name/DEBIAN/control"
        printf 'Filename: ./%s.deb\nSize: %s\n' "$name" "$(stat -c %s "/archive/$name.deb")"
        printf 'SHA256: %s\n\n' "$(sha256sum <"/archive/$name.deb" | cut -d' ' -f1)"
    } >>/archive/Packages
}
: >/archive/Packages

begin python3-lgpio
CFLAGS=-std=gnu17 take lgpio==0.2.2.0 rpi-lgpio==0.6
finish python3

begin python3-gpiozero
take gpiozero==2.0.1
echo 'get_pi_revision = lambda: 0xC04170  # A Pi 5.' >>"$site/gpiozero/pins/local.py"
finish python3-colorzero

begin python3-picamera2
if [[ $release == bookworm ]]; then
    # Debian 12 has no libcamera for Python, so here picamera2 only says that it sees no camera.
    printf 'class Picamera2:\n    global_camera_info = list\n' >"$site/picamera2.py"
    finish python3-numpy
    exit
fi
CFLAGS=-std=gnu17 take picamera2==0.3.38 simplejpeg videodev2 OpenEXR PiDNG
echo 'from unittest.mock import MagicMock; __getattr__ = MagicMock()' >"$site/pykms.py"
cat >>"$site/picamera2/__init__.py" <<'EOF'

# libcamera's virtual camera has no raw stream, and cannot fill buffers that it did not allocate.
from .allocators import LibcameraAllocator

Picamera2._get_raw_modes = lambda self: [{"format": "NV12", "size": (640, 480)}]
_configure = Picamera2.configure_


def _configure_virtual(self, configuration):
    self.allocator = LibcameraAllocator(self.camera)
    _configure(self, configuration)


Picamera2.configure_ = _configure_virtual
EOF
finish "python3-libcamera, libcamera-ipa, python3-numpy, python3-pil, python3-av, python3-prctl, python3-piexif,
 python3-jsonschema, python3-tqdm, python3-libarchive-c"
