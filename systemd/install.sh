#!/bin/bash
# Installs, upgrades or removes Race Companion as a service on 64-bit Raspberry Pi OS.
set -euo pipefail
umask 022

readonly NAME=race-companion
readonly HOME_DIR=/opt/$NAME
readonly CURRENT=$HOME_DIR/current
readonly DATA=/var/lib/$NAME
readonly PYTHON=/usr/bin/python3
readonly SYSTEM_MODULES=/usr/lib/python3/dist-packages
readonly BOOT_CONFIG=/boot/firmware/config.txt
readonly DISPLAY_OFF=/usr/lib/systemd/system-shutdown/$NAME
readonly COUNTRIES=/usr/share/zoneinfo/iso3166.tab
readonly DEVICE_GROUPS=(audio dialout gpio i2c video)
# NetworkManager needs dnsmasq-base and wpasupplicant for a hotspot; avahi-daemon answers to the Pi's .local name.
readonly PACKAGES=(
    alsa-utils avahi-daemon ca-certificates dnsmasq-base espeak-ng i2c-tools network-manager polkitd python3-venv
    udev wpasupplicant
)
# Each file in this folder, its mode, and its place.
readonly FILES=(
    "race-companion.service 644 /etc/systemd/system/$NAME.service"
    "udev.rules 644 /etc/udev/rules.d/70-$NAME.rules"
    "polkit.rules 644 /etc/polkit-1/rules.d/50-$NAME.rules"
    "modules.conf 644 /etc/modules-load.d/$NAME.conf"
    "display-off 755 $DISPLAY_OFF"
    "companion 755 /usr/local/bin/companion"
)

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
SOURCE=$(dirname "$HERE")
dry_run=false uninstalling=false deleting_games=false country='' voice=en
release='' previous='' switching=false
notes=()

usage() {
    cat <<EOF
Usage: sudo $0 [--country CODE] [--voice CODE] [--dry-run]
       sudo $0 --uninstall [--delete-games] [--dry-run]

Installs Race Companion as a service. Run it again to upgrade; games and settings are kept.

  --country CODE   where the Wi-Fi is used, such as DK, PL or SE
  --voice CODE     the language of the natural voice to fetch: en (the default), da, pl, sv or none
  --dry-run        print what would be done, and change nothing
  --uninstall      remove the service, and keep games and settings in $DATA
  --delete-games   with --uninstall, delete those too
EOF
}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

step() { echo "== $*"; }

# Every change to the system goes through here.
run() {
    if $dry_run; then echo "would run: $*"; else "$@"; fi
}

has() { command -v "$1" >/dev/null; }

on_pi_os() { has raspi-config; }

# False while an image is being prepared in a chroot.
booted() { [ -d /run/systemd/system ]; }

as_service() { setpriv --reuid $NAME --regid $NAME --init-groups --reset-env "$@"; }

is_country() { [[ $1 =~ ^[A-Za-z]{2}$ ]] && { [ ! -f $COUNTRIES ] || grep -iq "^${1}[[:space:]]" $COUNTRIES; }; }

read_options() {
    while [ $# -gt 0 ]; do
        case $1 in
            --country)
                is_country "${2:-}" || fail "--country takes a country's two-letter code, such as DK, GB, PL or SE."
                country=${2^^}
                shift
                ;;
            --voice)
                voice=${2:-}
                voice=${voice,,}
                [[ $voice =~ ^(en|da|pl|sv|none)$ ]] || fail "--voice takes en, da, pl, sv or none."
                shift
                ;;
            --dry-run) dry_run=true ;;
            --uninstall) uninstalling=true ;;
            --delete-games) deleting_games=true ;;
            -h | --help) usage && exit ;;
            *) fail "There is no option $1. See --help." ;;
        esac
        shift
    done
    if $deleting_games && ! $uninstalling; then fail "--delete-games goes with --uninstall."; fi
    if [ -n "$country" ] && $uninstalling; then fail "--country does not go with --uninstall."; fi
}

check_system() {
    if ! has apt-get || ! has systemctl; then
        fail "This is for Raspberry Pi OS. On another system, use: make run"
    fi
    case $(dpkg --print-architecture) in
        arm64 | amd64) ;;
        *) fail "This system is not 64-bit. Write Raspberry Pi OS Lite (64-bit) to the card." ;;
    esac
    local version file
    version=$(dpkg-query --show --showformat '${Version}' python3 2>/dev/null) || true
    if [ -n "$version" ] && dpkg --compare-versions "$version" lt 3.11; then
        fail "Python $version is too old. Write Raspberry Pi OS Bookworm or Trixie to the card."
    fi
    for file in pyproject.toml constraints.txt; do
        [ -f "$SOURCE/$file" ] || fail "Run this from a whole copy of the project; $SOURCE has no $file."
    done
}

install_packages() {
    local package wanted=("${PACKAGES[@]}") missing=()
    if on_pi_os; then
        wanted+=(python3-lgpio)
        # The desktop has the same programs in another package.
        has rpicam-vid || wanted+=(rpicam-apps-lite)
    fi
    for package in "${wanted[@]}"; do
        [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    step "Installing ${missing[*]}"
    export DEBIAN_FRONTEND=noninteractive
    { run apt-get update -qq &&
        run apt-get install -y -qq --no-install-recommends --no-remove -o DPkg::Lock::Timeout=300 "${missing[@]}"; } ||
        fail "The packages could not be installed. Check the internet connection and the date, and run this again."
}

make_user() {
    step "Setting up the user $NAME"
    local group
    getent passwd $NAME >/dev/null ||
        run useradd --system --user-group --home-dir $DATA --no-create-home --shell /usr/sbin/nologin $NAME
    for group in "${DEVICE_GROUPS[@]}"; do
        run groupadd --system --force "$group"
        run usermod --append --groups "$group" $NAME
    done
    run install -d -m 700 -o $NAME -g $NAME $DATA
}

# Beside the running release, in an environment that sees none of the system's packages: pip's NumPy would break those
# that were built against the system's.
build_release() {
    step "Installing the program and its libraries"
    release=$HOME_DIR/release-$SRANDOM
    run $PYTHON -m venv "$release"
    # pip's own build environment ignores --constraint, so the build backend is installed first and used in its place.
    { install_tested hatchling && install_tested --no-build-isolation "${SOURCE}[camera]"; } ||
        fail "The libraries could not be installed. Check the internet connection, the date and the free space."
    run cp -r "$HERE" "$release/systemd"
    link_lgpio
    run as_service "$release/bin/companion" --version || fail "The new version does not run."
}

install_tested() {
    # Trixie keeps /tmp in memory, of which a small Pi has little.
    run env TMPDIR=/var/tmp "$release/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir \
        --only-binary :all: --constraint "$SOURCE/constraints.txt" "$@"
}

# PyPI has no lgpio for Python 3.13, and pip then installs an empty one. So the system's two files are borrowed.
link_lgpio() {
    local files=("$SYSTEM_MODULES/lgpio.py" "$SYSTEM_MODULES"/_lgpio*.so)
    if [ -s "${files[0]}" ] && [ -s "${files[1]}" ]; then
        run ln -s "${files[@]}" "$release"/lib/python3*/site-packages/
    else
        notes+=("Keys wired to the header need python3-lgpio, which Raspberry Pi OS has.")
    fi
}

# Prints the lines that the boot settings in $1 lack. Only those for every model count, and the last one wins.
missing_i2c_lines() {
    awk '
        { sub(/[ \t\r]+$/, "") }
        /^\[/ { some_models = $0 != "[all]" }
        some_models || !/^dtparam=/ { next }
        /[=,]i2c(_arm)?(=|,|$)/ { on = /[=,]i2c(_arm)?(=(on|true|yes|1))?(,|$)/ }
        /[=,]i2c(_arm)?_baudrate=/ { speed = 1 }
        END {
            if (!on) print "dtparam=i2c_arm=on"
            # At the usual 100 kHz a picture takes a tenth of a second. A speed that somebody chose is kept.
            if (!speed) print "dtparam=i2c_arm_baudrate=400000"
        }' "$1"
}

enable_i2c() {
    if [ ! -f $BOOT_CONFIG ]; then
        notes+=("There is no $BOOT_CONFIG, so I2C was not turned on for the display.")
        return
    fi
    local lines
    mapfile -t lines < <(missing_i2c_lines $BOOT_CONFIG)
    [ ${#lines[@]} -gt 0 ] || return 0
    step "Turning on I2C"
    run append $BOOT_CONFIG "" "# Race Companion's display" "[all]" "${lines[@]}"
    notes+=("Restart once to turn on I2C for the display: sudo reboot")
}

append() { printf '%s\n' "${@:2}" >>"$1"; }

# The radio stays blocked until it has a country, and that is not ours to guess.
enable_wifi() {
    if ! on_pi_os; then
        notes+=("This is not Raspberry Pi OS, so the Wi-Fi and its country were left alone.")
    elif [ -z "$country" ] && ! [[ $(raspi-config nonint get_wifi_country 2>/dev/null) =~ ^[A-Z]{2}$ ]]; then
        notes+=("The Wi-Fi has no country, so the hotspot may not start. Run this again with, say, --country DK")
    else
        step "Turning on the Wi-Fi"
        [ -z "$country" ] || run raspi-config nonint do_wifi_country "$country" ||
            notes+=("The Wi-Fi's country could not be set to $country. Try: sudo raspi-config")
        # NetworkManager has a switch of its own, which also lifts rfkill's block.
        ! booted || run nmcli radio wifi on || notes+=("The Wi-Fi could not be turned on. Try: nmcli radio")
    fi
}

# Makes the release in $1 the one that runs, with its own system files.
activate() {
    local entry file mode place
    for entry in "${FILES[@]}"; do
        read -r file mode place <<<"$entry"
        run install -D -m "$mode" "$1/systemd/$file" "$place"
    done
    # A power cut must find one whole release or the other.
    run sync
    run ln -sfn "$1" $CURRENT.new
    run mv -T $CURRENT.new $CURRENT
    run systemctl enable --quiet $NAME
    run sync
    if booted; then run systemctl daemon-reload; fi
}

deactivate() {
    local entry
    stop_service
    # The service leaves its last screen lit.
    if booted && [ -x $DISPLAY_OFF ]; then run $DISPLAY_OFF; fi
    if [ -f "/etc/systemd/system/$NAME.service" ]; then run systemctl disable --quiet $NAME; fi
    for entry in "${FILES[@]}"; do run rm -f "${entry##* }"; done
    run rm -rf $HOME_DIR
    if booted; then run systemctl daemon-reload; fi
}

stop_service() {
    if booted && [ -f "/etc/systemd/system/$NAME.service" ]; then run systemctl stop $NAME; fi
}

# A new version may convert the journal and its backup and then fail, and the old one refuses a newer format.
save_games() { as_service sh -c "cd $DATA && find . -maxdepth 1 -name '*.sqlite*' | tar -c -T -" >"$1"; }

restore_games() {
    # They go only once their copy is unpacked, in case the card is full.
    as_service sh -ec "cd $DATA; rm -rf restoring; mkdir restoring; tar -x -C restoring; sync
        rm -f *.sqlite *.sqlite-*; find restoring -type f -exec mv {} . ';'; rmdir restoring" <"$1"
}

stays_up() {
    local process
    systemctl start $NAME || return
    process=$(systemctl show --value --property MainPID $NAME)
    sleep 5
    systemctl is-active --quiet $NAME && [ "$(systemctl show --value --property MainPID $NAME)" = "$process" ]
}

switch_over() {
    step "Starting the service"
    switching=true
    stop_service
    run save_games "$HOME_DIR/games.part"
    run mv "$HOME_DIR/games.part" "$release/games.tar"
    activate "$release"
    if booted; then
        # Devices that are already plugged in get their groups too. A container has no udev.
        { run udevadm control --reload &&
            run udevadm trigger --subsystem-match={tty,gpio,i2c-dev,dma_heap}; } 2>/dev/null || true
        if ! run stays_up; then
            journalctl --unit $NAME --lines 20 --no-pager --output cat >&2
            fail "The service did not start. The end of its log is above."
        fi
    else
        notes+=("systemd is not running, so the service starts at the next boot. Then run: companion codes")
    fi
    trap - EXIT
    run rm "$release/games.tar"
    run find $HOME_DIR -mindepth 1 -maxdepth 1 ! -path "$release" ! -path $CURRENT -exec rm -rf {} +
}

# After the switch, so that a slow or failed download never costs a working companion. The service takes it up itself.
fetch_voice() {
    [ "$voice" != none ] || return 0
    step "Fetching the natural voice"
    # The environment is kept, since it may name a proxy.
    run setpriv --reuid $NAME --regid $NAME --init-groups env HOME=$DATA \
        "$release/bin/companion" voice "$voice" --data-dir $DATA ||
        notes+=("The natural voice could not be fetched, so espeak-ng speaks. Fetch it later under Set-up.")
}

roll_back() {
    # Even if the terminal has gone, or Ctrl-C is pressed again.
    set +e
    trap '' HUP INT TERM PIPE
    if $switching; then
        stop_service
        if [ -f "$release/games.tar" ] && ! restore_games "$release/games.tar"; then
            mv "$release/games.tar" $DATA/games-before-upgrade.tar
            echo "install.sh: The games could not be put back. Their copy is $DATA/games-before-upgrade.tar." >&2
        fi
        if [ -n "$previous" ]; then
            activate "$previous"
            ! booted || systemctl start $NAME
        else
            deactivate
        fi
    fi
    rm -rf "$release" "$HOME_DIR/games.part"
    [ -z "$previous" ] || echo "install.sh: The version that was installed before is still in place." >&2
}

welcome() {
    local note
    if ! $dry_run; then
        step "Race Companion is installed"
        ! booted || /usr/local/bin/companion codes || notes+=("The host code could not be shown. Try: companion codes")
    fi
    for note in "${notes[@]}"; do echo "Note: $note"; done
}

install_or_upgrade() {
    check_system
    previous=$(readlink -e $CURRENT) || true
    install_packages
    make_user
    $dry_run || trap roll_back EXIT
    build_release
    enable_i2c
    enable_wifi
    switch_over
    fetch_voice
    welcome
}

uninstall() {
    step "Removing Race Companion"
    deactivate
    if booted && nmcli connection show $NAME-hotspot >/dev/null 2>&1; then
        run nmcli connection delete $NAME-hotspot
    fi
    if $deleting_games; then
        run rm -rf $DATA
        if getent passwd $NAME >/dev/null; then run userdel $NAME; fi
    else
        run rm -rf $DATA/piper $DATA/clips
        echo "Games and settings are kept in $DATA."
    fi
}

main() {
    read_options "$@"
    if $dry_run; then
        echo "This is a dry run: nothing is changed."
    else
        [ "$(id -u)" = 0 ] || fail "This needs root. Run: sudo $0 $*"
        exec 9>/run/$NAME-install.lock
        flock --nonblock 9 || fail "Another install.sh is running."
    fi
    trap 'exit 130' HUP INT TERM
    cd /
    if $uninstalling; then uninstall; else install_or_upgrade; fi
}

# The tests load the functions without running them.
if [ "${BASH_SOURCE[0]}" = "$0" ]; then main "$@"; fi
