#!/bin/bash
# arm64-root.sh RELEASE FOLDER: an arm64 Debian root with the packages that the installer asks for.
# Packages' own scripts are slow under emulation, so they are only unpacked, and what they would do is done below.
set -euo pipefail
HERE=$(dirname "$(readlink -f "$0")")
release=$1 root=$2
site=$root/usr/lib/python3/dist-packages
packages='apt,mawk,systemd,python3-venv,python3-numpy,libblas3,liblapack3,python3-colorzero,python3-pil'
packages+=,python3-av,python3-prctl,python3-piexif,python3-jsonschema,python3-tqdm,python3-libarchive-c,network-manager
mirror=http://deb.debian.org/debian
sources=("deb $mirror $release main")
if [[ $release == trixie ]]; then
    sources+=("deb $mirror trixie-backports main")
    packages+=,python3-libcamera python=3.13 libraries=(picamera2==0.3.38 simplejpeg OpenEXR)
else
    # This simplejpeg is built against numpy 1, as Raspberry Pi OS's is, and does not load beside numpy 2.
    packages+=,python3-pkg-resources python=3.11 libraries=(picamera2==0.3.31 simplejpeg==1.7.2)
fi

rm -rf "$root"
mmdebstrap --variant=extract --architectures=arm64 --include='?essential' --include="$packages" --skip=check/qemu \
    --setup-hook="cp -r '$HERE/root/etc/apt/preferences.d' \"\$1/etc/apt/\"" "$release" "$root" "${sources[@]}"

cp "$root/usr/share/base-passwd/passwd.master" "$root/etc/passwd"
cp "$root/usr/share/base-passwd/group.master" "$root/etc/group"
echo gpio:*:900: >>"$root/etc/group"
ln -s mawk "$root/usr/bin/awk"
ln -s blas/libblas.so.3 lapack/liblapack.so.3 "$root/usr/lib/aarch64-linux-gnu/"
install -D /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/ca-certificates.crt"
mkdir -p "$root/opt" "$root/usr/local/bin"
for package in python3-{venv,numpy,picamera2,gpiozero,lgpio} polkitd iw network-manager dnsmasq-base nftables; do
    printf 'Package: %s\nStatus: install ok installed\nVersion: 99\nArchitecture: all\nMaintainer: rig\n' "$package"
    printf 'Description: stand-in\n\n'
done >"$root/var/lib/dpkg/status"

take() { python3 -m pip install --quiet --no-deps --no-compile --target "$site" "$@"; }
take --only-binary :all: --python-version "$python" --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    "${libraries[@]}" gpiozero==2.0.1
PYPI=1 take videodev2 v4l2-python3 PiDNG
echo 'from unittest.mock import MagicMock; __getattr__ = MagicMock()' >"$site/pykms.py"
# Debian 12 has no libcamera for Python.
[[ $release == trixie ]] ||
    echo 'import sys, unittest.mock; sys.modules[__name__] = unittest.mock.MagicMock()' >"$site/libcamera.py"
touch "$root/.complete"
