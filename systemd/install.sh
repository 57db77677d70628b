#!/bin/bash
# Makes a Raspberry Pi start quest-companion at power-on. Run it again to upgrade.
set -Eeuo pipefail
umask 022
export PATH=/usr/sbin:/usr/bin:/sbin:/bin PYTHONNOUSERSITE=1 DEBIAN_FRONTEND=noninteractive

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
APP=quest-companion
PREFIX=/opt/$APP
SETTINGS=/etc/$APP/settings.toml
HOTSPOT_SETTINGS=/etc/$APP/hotspot.toml
NO_SCREEN=/etc/$APP/no-screen
DATA=/var/lib/$APP
COMMAND=/usr/local/bin/$APP
UNIT=/etc/systemd/system/$APP.service
USERS=/etc/sysusers.d/$APP.conf
POWER_RULE=/etc/polkit-1/rules.d/50-$APP.rules
HOTSPOT=/etc/NetworkManager/system-connections/$APP-hotspot.nmconnection
WIFI_UNIT=/etc/systemd/system/$APP-wifi.service
WIFI_CONF=/etc/NetworkManager/conf.d/$APP.conf
KIOSK_UNIT=/etc/systemd/system/$APP-kiosk.service
KIOSK_PAM=/etc/pam.d/$APP-kiosk
KIOSK_UDEV=/etc/udev/rules.d/70-$APP-kiosk.rules
KIOSK_AUTOSTART=/etc/xdg/autostart/$APP.desktop
NEEDED_MB=1500
SCREEN_MEMORY_MB=850

usage() {
    cat <<EOF
Usage: sudo $0 [OPTION]...

  --hotspot, --no-hotspot   offer the Pi's own Wi-Fi network when it finds none that it knows, or stop offering it
  --country XX              the Wi-Fi country, such as GB or US, if none is set yet
  --screen, --no-screen     show the table on the attached screen (the default), or leave the screen alone
  --uninstall               remove the program; saved games and settings stay

Choices are remembered, so an upgrade needs no options.
EOF
}

step() { doing=$1; printf '\n== %s\n' "$1"; }
stop() { printf '\nStopped: %s\n' "$1" >&2; exit "${2:-1}"; }
has() { command -v "$1" >/dev/null; }
is_booted() { [[ -d /run/systemd/system ]]; }

read_options() {
    action=install hotspot=keep screen='' country=''
    while (($#)); do
        case $1 in
            --hotspot) hotspot=add ;;
            --no-hotspot) hotspot=remove ;;
            --screen | --no-screen) screen=$1 ;;
            --uninstall) action=uninstall ;;
            --country)
                [[ ${2:-} =~ ^[A-Za-z]{2}$ ]] || stop "--country needs two letters, such as GB or US." 2
                country=$(tr '[:lower:]' '[:upper:]' <<<"$2")
                shift
                ;;
            -h | --help) usage; exit ;;
            *) stop "there is no option '$1'. See --help." 2 ;;
        esac
        shift
    done
}

check_machine() {
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $release == trixie || $release == bookworm ]] ||
        stop "this needs Raspberry Pi OS Trixie or Bookworm, and found '$release'."
    [[ $(getconf LONG_BIT) == 64 ]] || stop "this needs the 64-bit Raspberry Pi OS. Write that to the card first."
    [[ -f $HERE/../pyproject.toml ]] || stop "the installer must stay inside the project's folder."
    local free
    free=$(df --output=avail -BM /opt | tr -dc 0-9)
    ((free >= NEEDED_MB)) || stop "this needs $NEEDED_MB MB free on the card, and there are $free MB."
    # Raspberry Pi OS keeps the radio off until it knows whose rules apply.
    if [[ $hotspot == add && -z $country ]] && has raspi-config; then
        [[ -n $(raspi-config nonint get_wifi_country || true) ]] ||
            stop "a hotspot needs the Wi-Fi country. Add --country and its two letters, such as --country GB."
    fi
}

# Sets $display to desktop, cage or none, and $why_no_screen to the reason for none.
choose_display() {
    display=none
    if [[ $screen == --no-screen || (-z $screen && -e $NO_SCREEN) ]]; then
        why_no_screen="as you chose; --screen turns it on"
    elif (($(awk '/^MemTotal/ {print int($2 / 1024)}' /proc/meminfo) < SCREEN_MEMORY_MB)); then
        why_no_screen="this Pi has too little memory for a browser"
    elif [[ -e /etc/systemd/system/display-manager.service && $(systemctl get-default) == graphical.target ]]; then
        display=desktop
    elif [[ $release == trixie ]]; then
        display=cage
    else
        why_no_screen="on Bookworm it needs the desktop; Trixie Lite has it"
    fi
}

install_packages() {
    step "Installing system packages"
    # picamera2 must match the system's libcamera, and pip has no lgpio for Trixie's Python.
    local package missing=() wanted=(python3-venv python3-numpy python3-picamera2 python3-gpiozero python3-lgpio)
    wanted+=(polkitd iw)
    [[ $display == none ]] || wanted+=(chromium fonts-dejavu-core fonts-quicksand speech-dispatcher speech-dispatcher-espeak-ng)
    [[ $display != cage ]] || wanted+=(cage libpam-systemd)
    [[ $hotspot != add ]] || wanted+=(network-manager dnsmasq-base nftables)
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get update --error-on=any || stop "the package lists cannot be fetched. Installing needs the internet."
    apt-cache show python3-picamera2 &>/dev/null ||
        stop "apt knows no python3-picamera2, so this is not Raspberry Pi OS. The README says how to run it elsewhere."
    apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# Builds the new version beside the one in use, which a failure leaves as it is.
build_version() {
    step "Installing $APP"
    mkdir -p "$PREFIX"
    version=$(mktemp -d "$PREFIX/version-XXXXXX")
    trap '[[ $(readlink "$PREFIX/current") == "$version" ]] || rm -rf "$version"' EXIT
    chmod 755 "$version"
    /usr/bin/python3 -m venv --system-site-packages "$version"
    # apt's picamera2 is built against apt's numpy, and breaks if pip brings another.
    /usr/bin/python3 -I -c 'import numpy; print(f"numpy=={numpy.__version__}")' >"$version/constraints.txt"
    "$version/bin/pip" install --quiet --no-cache-dir --only-binary :all: -c "$version/constraints.txt" "$HERE/.." ||
        stop "pip could not install it. Check the internet connection and the date. What was installed is unchanged."
    install -m 644 "$HERE/kiosk.py" "$version/"
    "$version/bin/python" -I -c 'import companion.cli.serve, cv2, gpiozero, picamera2, pillow_heif' ||
        stop "the new version does not load beside this system's packages. What was installed is unchanged."
}

prepare_settings() {
    step "Checking the settings"
    [[ -e $SETTINGS ]] || install -D -m 644 "$HERE/../companion/storage/settings.toml" "$SETTINGS"
    local helper=("$version/bin/python" -I "$HERE/hotspot.py") advice="mend $SETTINGS as said above, and run this again."
    "${helper[@]}" "$hotspot" "$SETTINGS" || stop "$advice"
    install -D -m 644 "$HERE/sysusers.conf" "$USERS"
    systemd-sysusers "$USERS"
    if [[ -e $HOTSPOT_SETTINGS ]]; then
        chown "root:$APP" "$HOTSPOT_SETTINGS"
        chmod 640 "$HOTSPOT_SETTINGS"
    fi
    hotspot_profile=$("${helper[@]}" profile "$SETTINGS") || stop "$advice"
    case $screen in
        --no-screen) touch "$NO_SCREEN" ;;
        --screen) rm -f "$NO_SCREEN" ;;
    esac
}

install_service() {
    step "Setting up the service"
    install -D -m 644 "$HERE/power-off.rules" "$POWER_RULE"
    install -D -m 644 "$HERE/$APP.service" "$UNIT"
    sync
    ln -sfn "$version" "$PREFIX/next"
    mv -T "$PREFIX/next" "$PREFIX/current"
    ln -sfn "$PREFIX/current/bin/$APP" "$COMMAND"
    systemctl enable --quiet "$APP"
}

remove_unit() {
    [[ -e $1 ]] || return 0
    systemctl disable --quiet "${1##*/}"
    if is_booted; then systemctl stop "${1##*/}"; fi
    rm "$1"
}

remove_cage() {
    [[ -e $KIOSK_UNIT ]] || return 0
    remove_unit "$KIOSK_UNIT"
    rm -rf "$KIOSK_PAM" "$KIOSK_UDEV" "$DATA-kiosk"
    if is_booted; then systemctl start --no-block getty@tty1; fi
}

install_screen() {
    step "Setting up the screen"
    [[ $display == cage ]] || remove_cage
    [[ $display == desktop ]] || rm -f "$KIOSK_AUTOSTART"
    case $display in
        cage)
            install -D -m 644 "$HERE/kiosk.pam" "$KIOSK_PAM"
            install -D -m 644 "$HERE/kiosk.udev" "$KIOSK_UDEV"
            install -D -m 644 "$HERE/$APP-kiosk.service" "$KIOSK_UNIT"
            systemctl enable --quiet "$APP-kiosk"
            ;;
        desktop)
            install -D -m 644 "$HERE/kiosk.desktop" "$KIOSK_AUTOSTART"
            # To raspi-config, 1 means off.
            raspi-config nonint do_blanking 1 || echo "Turn screen blanking off in the desktop's settings."
            ;;
        none) echo "No table screen: $why_no_screen." ;;
    esac
}

reload_networks() {
    if is_booted && systemctl is-active --quiet NetworkManager; then
        nmcli general reload conf
        nmcli connection reload
    fi
}

install_hotspot() {
    step "Setting up the network"
    [[ -z $country ]] || raspi-config nonint do_wifi_country "$country"
    install -D -m 644 "$HERE/wifi.conf" "$WIFI_CONF"
    if [[ -n $hotspot_profile ]]; then
        install -D -m 644 "$HERE/$APP-wifi.service" "$WIFI_UNIT"
        systemctl enable --quiet "$APP-wifi"
        install -D -m 600 /dev/stdin "$HOTSPOT" <<<"$hotspot_profile"
    else
        remove_unit "$WIFI_UNIT"
        rm -f "$HOTSPOT"
    fi
    reload_networks
}

start() {
    if is_booted; then
        step "Starting (after an upgrade with many saved games, this can take minutes)"
        systemctl daemon-reload
        if ! systemctl restart "$APP"; then
            journalctl --no-pager -n 20 -u "$APP"
            stop "it is installed but does not start. The lines above, or 'sudo $APP doctor', say why."
        fi
        [[ ! -e $WIFI_UNIT ]] || systemctl restart --no-block "$APP-wifi"
        # The screen waits for the next boot if it is new, as this may be running on the console that it takes over.
        [[ $display != cage ]] || systemctl try-restart --no-block "$APP-kiosk"
    fi
    find "$PREFIX" -mindepth 1 -maxdepth 1 -name 'version-*' ! -path "$version" -exec rm -rf {} +
    sync
    cat <<EOF

Installed. Restart the Pi with 'sudo reboot'; from then on, plug it in and play.
  Check everything:  sudo $APP doctor
  Settings:          $SETTINGS
  Saved games:       $DATA
EOF
}

uninstall() {
    step "Removing $APP"
    remove_cage
    remove_unit "$WIFI_UNIT"
    remove_unit "$UNIT"
    rm -rf "$PREFIX" "$COMMAND" "$USERS" "$POWER_RULE" "$HOTSPOT" "$WIFI_CONF" "$KIOSK_AUTOSTART"
    if is_booted; then systemctl daemon-reload; fi
    reload_networks
    echo "Removed. Still there: saved games in $DATA, the settings in /etc/$APP, the two system users and apt's packages."
}

main() {
    doing="Checking this computer"
    trap 'stop "\"$doing\" failed at: $BASH_COMMAND. It is safe to run this again."' ERR
    read_options "$@"
    ((EUID == 0)) || stop "this needs root. Run it with sudo."
    if ! has apt-get || ! has systemctl; then stop "this needs Raspberry Pi OS."; fi
    exec 9>"/run/$APP-install.lock"
    flock -n 9 || stop "the installer is already running."
    if [[ $action == uninstall ]]; then
        uninstall
        return
    fi
    check_machine
    choose_display
    install_packages
    build_version
    prepare_settings
    install_service
    install_screen
    install_hotspot
    start
}

main "$@"
