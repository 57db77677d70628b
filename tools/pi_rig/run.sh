#!/bin/bash
# Tries the installer and the appliance on an x86-64 Debian machine, as far as that goes without a Pi.
#
#   sudo tools/pi_rig/run.sh WORK_FOLDER [base] [trixie] [bookworm] [upgrade] [vm] [arm64-trixie] [arm64-bookworm]
#
# Needs mmdebstrap, systemd-container, qemu-system-x86, qemu-user-static, e2fsprogs and 16 GB. Apart from telling the
# kernel to run arm64 programs through QEMU, it changes nothing outside WORK_FOLDER, where logs and screenshots end up
# in share/out. "vm" boots the root that "trixie" installed. "upgrade" starts from the commit in $RELEASED.
# ONLY=PATTERN runs just the checks whose names match; some build on those before them.
set -euo pipefail

HERE=$(dirname "$(readlink -f "$0")")
PROJECT=$(readlink -f "$HERE/../..")
RELEASED=${RELEASED:-0bbb3ec} # 0.1.0
WORK=$(readlink -m "${1:?Give a folder to work in.}")
shift
mkdir -p "$WORK"
cd "$WORK"

NSPAWN=(systemd-nspawn --quiet --register=no --keep-unit --console=pipe --bind "$WORK/share:/share")

# Runs a command in a root that is not booted, with this machine's network and certificates for apt and pip.
inside() {
    "${NSPAWN[@]}" --bind-ro /etc/ssl/certs/ca-certificates.crt:/run/ca.crt -E PIP_CERT=/run/ca.crt \
        -E DEBIAN_FRONTEND=noninteractive -D "$@" </dev/null
}

# A Debian root with what Raspberry Pi OS Lite has from the start. It is built once.
build_base() {
    local release=$1 base=base-$1
    [[ ! -e $base/.complete ]] || return 0
    rm -rf "$base"
    mmdebstrap --variant=apt --dpkgopt=force-unsafe-io "$release" "$base" \
        --include=systemd,systemd-sysv,dbus,udev,kmod,iproute2,ca-certificates,passwd,python3,network-manager,wpasupplicant
    mkdir -p archive
    inside "$base" --volatile=overlay --bind "$WORK/archive:/archive" bash /share/project/tools/pi_rig/stand-ins.sh
    mv archive "$base/"
    cp -r "$HERE/root/." "$base/"
    inside "$base" systemctl enable rig.service
    if [[ $release == trixie ]]; then
        # gpio-sim and the virtual camera are only in the backports.
        sed -n 's/ trixie main/ trixie-backports main/p' "$base/etc/apt/sources.list" >"$base/etc/apt/sources.list.d/backports.list"
        inside "$base" sh -ec 'apt-get update -q; apt-get install -qy --no-install-recommends grim iw busybox initramfs-tools e2fsprogs
            apt-get install -qy --no-install-recommends -t trixie-backports linux-image-amd64'
    fi
    touch "$base/.complete"
}

# Tells the guest which checks to run, boots it with the given command, and fails unless it reports success.
check() {
    local name=$1
    shift
    echo "$name ${ONLY:-.}" >share/checks
    rm -f "share/out/$name.log"
    "$@" </dev/null >"share/out/$name-console.log" 2>&1 || true
    cat "share/out/$name.log"
    tail -n 1 "share/out/$name.log" | grep -qE ': [1-9][0-9]* passed, 0 failed$'
}

try_installer() {
    local release=$1
    build_base "$release"
    rm -rf "$release"
    cp -a "base-$release" "$release"
    inside "$release" /share/project/systemd/install.sh --hotspot 2>&1 | tee "share/out/install-$release.log" | grep -E '^(==|Stopped|Installed|No table)'
    boot "$release"
}

# The booted root has no network, so its installer takes the wheels from a folder.
boot() {
    inside "$1" /opt/quest-companion/current/bin/pip download --quiet --only-binary :all: --dest /share/wheels \
        -c /opt/quest-companion/current/constraints.txt /share/project hatchling
    check "$1" timeout 1800 "${NSPAWN[@]}" --private-network --volatile=overlay --boot -D "$1"
}

# The last release is installed once, and each run upgrades a throwaway layer over it.
try_upgrade() {
    if [[ ! -e upgrade/.released ]]; then
        build_base bookworm
        rm -rf upgrade share/released
        cp -a base-bookworm upgrade
        mkdir share/released
        git -C "$PROJECT" archive "$RELEASED" | tar -C share/released -x
        inside upgrade sh -ec '/share/released/systemd/install.sh --hotspot; apt-get install -qy iw' >share/out/install-released.log
        touch upgrade/.released
    fi
    boot upgrade
}

# The installer and both readers under emulation, in a root that is not booted.
try_arm64() {
    local core name=arm64-$1 formats=/proc/sys/fs/binfmt_misc
    [[ -e $formats/register ]] || mount -t binfmt_misc binfmt_misc $formats
    [[ -e $formats/qemu-aarch64 ]] || cat /usr/lib/binfmt.d/qemu-aarch64.conf >$formats/register
    [[ -e base-$name/.complete ]] || "$HERE/arm64-root.sh" "$1" "base-$name"
    rm -rf "$name"
    cp -a "base-$name" "$name"
    # A Pi 4's processor. QEMU leaves /proc/cpuinfo as this machine's, on which onnxruntime crashes.
    for ((core = 0; core < $(nproc --all); core++)); do
        printf 'processor\t: %s\nFeatures\t: fp asimd evtstrm crc32 cpuid\nCPU implementer\t: 0x41\n' "$core"
        printf 'CPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: 0xd08\nCPU revision\t: 3\n\n'
    done >"$name/cpuinfo"
    local pi=("$name" -E QEMU_CPU=cortex-a72 --bind-ro /cpuinfo:/proc/cpuinfo) # From inside the root.
    # Compiling every module ahead would take most of the time.
    inside "${pi[@]}" -E PIP_COMPILE=0 /share/project/systemd/install.sh --hotspot --no-screen 2>&1 |
        tee "share/out/install-$name.log" | grep -E '^(==|Stopped|Installed|No table)'
    check "$name" inside "${pi[@]}" timeout --signal=KILL 1800 python3 -B /share/project/tools/pi_rig/guest.py
}

try_vm() {
    inside trixie --volatile=overlay /opt/quest-companion/current/bin/python /share/project/tools/pi_rig/frames.py /share/frames
    cp -r "$HERE/slow/." trixie/
    rm -f vm.img
    mke2fs -q -t ext4 -d trixie vm.img 6G
    check vm timeout 3000 qemu-system-x86_64 -accel tcg -cpu Nehalem -smp 2 -m 3072 -vga std -display none -serial stdio \
        -nic none -no-reboot -kernel trixie/boot/vmlinuz-* -initrd trixie/boot/initrd.img-* \
        -append 'root=/dev/vda rw console=ttyS0 quiet apparmor=0 mitigations=off systemd.mount-extra=share:/share:9p:trans=virtio' \
        -drive file=vm.img,format=raw,if=virtio,cache=unsafe -virtfs local,path=share,mount_tag=share,security_model=none
}

rm -rf share/project
mkdir -p share/out share/project
git -C "$PROJECT" ls-files -z --cached --others --exclude-standard |
    tar -C "$PROJECT" --null --ignore-failed-read -T - -c | tar -C share/project -x
(($#)) || set -- trixie bookworm upgrade vm arm64-trixie arm64-bookworm
for stage; do
    case $stage in
        base) build_base trixie; build_base bookworm ;;
        trixie | bookworm) try_installer "$stage" ;;
        upgrade) try_upgrade ;;
        vm) try_vm ;;
        arm64-trixie | arm64-bookworm) try_arm64 "${stage#arm64-}" ;;
        *) echo "There is no stage '$stage'." >&2; exit 2 ;;
    esac
    echo "$stage is done after $SECONDS s."
    SECONDS=0
done
