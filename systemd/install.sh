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
readonly BOOT=/boot/firmware
readonly BOOT_CONFIG=$BOOT/config.txt
readonly I2C_HEADING="# Race Companion's display"
readonly WIFI_FIRMWARE=cyfmac43455-sdio.bin
# There for as long as the choice of that firmware is ours to undo.
readonly CHOSE_WIFI_FIRMWARE=/var/lib/$NAME-chose-wifi-firmware
readonly DISPLAY_OFF=/usr/lib/systemd/system-shutdown/$NAME
readonly COUNTRIES=/usr/share/zoneinfo/iso3166.tab
readonly DEVICE_GROUPS=(audio dialout gpio i2c input video)
# NetworkManager needs dnsmasq-base and wpasupplicant for a hotspot; avahi-daemon answers to the Pi's .local name.
readonly PACKAGES=(
    alsa-utils avahi-daemon ca-certificates dnsmasq-base espeak-ng i2c-tools network-manager polkitd python3-venv
    udev wpasupplicant
)
# Each file in this folder, its mode, and its place.
readonly FILES=(
    "race-companion.service 644 /etc/systemd/system/$NAME.service"
    "race-companion-card.service 644 /etc/systemd/system/$NAME-card.service"
    "install-from-card 755 /usr/local/sbin/$NAME-card"
    "journald.conf 644 /etc/systemd/journald.conf.d/60-$NAME.conf"
    "network-manager.conf 644 /etc/NetworkManager/conf.d/60-$NAME.conf"
    "udev.rules 644 /etc/udev/rules.d/70-$NAME.rules"
    "polkit.rules 644 /etc/polkit-1/rules.d/50-$NAME.rules"
    "modules.conf 644 /etc/modules-load.d/$NAME.conf"
    "display-off 755 $DISPLAY_OFF"
    "companion 755 /usr/local/bin/companion"
)

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
SOURCE=$(dirname "$HERE")
dry_run=false uninstalling=false deleting_games=false showing_codes=true country='' voice=en
release='' previous='' switching=false
notes=()

usage() {
    cat <<EOF
Usage: sudo $0 [--country CODE] [--voice CODE] [--no-codes] [--dry-run]
       sudo $0 --uninstall [--delete-games] [--dry-run]

Installs Race Companion as a service. Run it again to upgrade; games and settings are kept.

  --country CODE   where the Wi-Fi is used, such as DK, PL or SE
  --voice CODE     the language of the natural voice to fetch: en (the default), da, pl, sv or none
  --no-codes       do not show the host code and the hotspot's password at the end
  --dry-run        print what would be done, and change nothing
  --uninstall      remove the service, and keep games and settings in $DATA
  --delete-games   with --uninstall, delete those too
EOF
}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

# Status 75 (EX_TEMPFAIL) tells install-from-card that another try may work.
fail_for_now() {
    echo "install.sh: $*" >&2
    exit 75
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
            --no-codes) showing_codes=false ;;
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
    # apt does nothing until what a power cut broke off is finished. What dpkg cannot finish, --fix-broken fetches again.
    run dpkg --configure --pending || true
    { run apt-get update -qq && run apt-get install -y -qq --no-install-recommends --no-remove \
        --fix-broken -o DPkg::Lock::Timeout=300 "${missing[@]}"; } ||
        fail_for_now "The packages could not be installed. Check the internet connection and the date."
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
        fail_for_now "The libraries could not be installed. Check the internet connection, the date and the free space."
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
    run append $BOOT_CONFIG "" "$I2C_HEADING" "[all]" "${lines[@]}"
    notes+=("I2C, for the display, is on from the next start.")
}

# Prints the boot settings in $1 without the lines that enable_i2c added. Its [all] stays if other lines have come to
# lie under it.
without_our_i2c_lines() {
    awk -v heading="$I2C_HEADING" '
        { line = $0; sub(/\r$/, "", line) }
        line == heading { ours = 1; blank = ""; next }
        ours == 1 && line == "[all]" { ours = 2; all = $0 ORS; next }
        ours == 2 && line ~ /^dtparam=i2c_arm(=on|_baudrate=400000)$/ { next }
        { printf "%s%s", all, blank; ours = 0; all = blank = "" }
        line == "" { blank = $0 ORS; next }
        { print }
        END { printf "%s", blank }' "$1"
}

restore_boot_settings() {
    without_our_i2c_lines $BOOT_CONFIG >$BOOT_CONFIG.new
    sync $BOOT_CONFIG.new
    mv $BOOT_CONFIG.new $BOOT_CONFIG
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

needs_wpa3() {
    nmcli --terse --fields ACTIVE,SECURITY device wifi list --rescan no 2>/dev/null | grep '^yes:.*WPA3' | grep -qv WPA2
}

# The standard firmware of a Pi 4 or 5 lets 7 to 10 phones onto the hotspot. The minimal one lets in 19, but has no WPA3.
enlarge_hotspot() {
    local choices minimal
    choices=$(update-alternatives --query $WIFI_FIRMWARE 2>/dev/null) || return 0
    minimal=$(sed -n 's/^Alternative: \(.*-minimal\.bin\)$/\1/p' <<<"$choices")
    # A firmware that somebody chose is kept.
    [[ -n $minimal && $choices == *"Status: auto"* ]] || return 0
    if needs_wpa3; then
        notes+=("Your Wi-Fi needs WPA3, so the standard Wi-Fi firmware stays, and the hotspot holds 7 to 10 phones.")
        return
    fi
    step "Making room for 19 phones on the hotspot, from the next start"
    run touch $CHOSE_WIFI_FIRMWARE
    run update-alternatives --quiet --set $WIFI_FIRMWARE "$minimal" ||
        notes+=("The Wi-Fi firmware could not be changed, so the hotspot holds 7 to 10 phones.")
}

restore_wifi_firmware() {
    [ -e $CHOSE_WIFI_FIRMWARE ] || return 0
    if [[ $(readlink /etc/alternatives/$WIFI_FIRMWARE) == *-minimal.bin ]]; then
        run update-alternatives --quiet --auto $WIFI_FIRMWARE
    fi
    run rm $CHOSE_WIFI_FIRMWARE
}

# Copies $2 to $3 with mode $1, so that a power cut finds the old file or the new.
put() { install -D -m "$1" "$2" "$3~" && sync "$3~" && mv -T "$3~" "$3"; }

reload_system_files() {
    booted || return 0
    run systemctl daemon-reload
    # Neither is worth failing for: both read their files again at the next start.
    run nmcli general reload conf || true
    { run systemctl try-restart systemd-journald && run journalctl --flush; } || true
}

# Makes the release in $1 the one that runs, with its own system files.
activate() {
    local entry file mode place
    # A power cut must find one whole release or the other.
    run sync
    for entry in "${FILES[@]}"; do
        read -r file mode place <<<"$entry"
        if $dry_run || [ -f "$1/systemd/$file" ]; then
            run put "$mode" "$1/systemd/$file" "$place"
        else
            remove "$place" # an older release, come back
        fi
    done
    run systemctl enable --quiet $NAME
    if $dry_run || [ -f "$1/systemd/$NAME-card.service" ]; then run systemctl enable --quiet $NAME-card; fi
    run sync
    run ln -sfn "$1" $CURRENT.new
    run mv -T $CURRENT.new $CURRENT
    run sync
    reload_system_files
}

remove() {
    if [[ $1 == *.service && -f $1 ]]; then run systemctl disable --quiet "${1##*/}"; fi
    run rm -f "$1"
}

deactivate() {
    local entry
    stop_service
    # The service leaves its last screen lit.
    if booted && [ -x $DISPLAY_OFF ]; then run $DISPLAY_OFF; fi
    for entry in "${FILES[@]}"; do remove "${entry##* }"; done
    run rm -rf $HOME_DIR
    reload_system_files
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
    if [ -n "$previous" ]; then run ln -s "$previous" "$release/previous"; fi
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
    keep_only "$release"
}

# From here on there is no way back from the release in $1.
keep_only() {
    run rm -f "$1/games.tar" "$1/previous"
    run sync
    run find $HOME_DIR -mindepth 1 -maxdepth 1 ! -path "$1" ! -path $CURRENT -exec rm -rf {} +
}

take_back_current() {
    release=$(readlink -e $CURRENT)
    previous=$(readlink -e $CURRENT/previous) || true
    switching=true
    roll_back
}

# A power cut runs no trap. It leaves half a release, or a new one in place that has not been seen to work.
mend_after_power_cut() {
    [ -d $HOME_DIR ] || return 0
    if [ -f $CURRENT/games.tar ] && booted && ! run stays_up; then
        step "Taking back an install that was cut off"
        (take_back_current)
    fi
    [ ! -d $HOME_DIR ] || keep_only "$(readlink -m $CURRENT)"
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
        if booted && $showing_codes; then
            /usr/local/bin/companion codes || notes+=("The host code could not be shown. Try: companion codes")
        fi
    fi
    for note in "${notes[@]}"; do echo "Note: $note"; done
}

install_or_upgrade() {
    check_system
    mend_after_power_cut
    previous=$(readlink -e $CURRENT) || true
    install_packages
    make_user
    $dry_run || trap roll_back EXIT
    build_release
    enable_i2c
    enable_wifi
    switch_over
    enlarge_hotspot
    fetch_voice
    welcome
}

# An archive left on the boot drive would be installed at the next start.
clear_boot_drive() {
    local unit
    for unit in $NAME-card $NAME-waiting; do
        if booted && systemctl is-active --quiet "$unit"; then run systemctl stop "$unit"; fi
    done
    run rm -rf $BOOT/$NAME.tar.gz $BOOT/$NAME-read-me.txt $BOOT/$NAME/result.txt /var/cache/$NAME-card
    if grep -qs $NAME-card $BOOT/vendor-data; then run rm $BOOT/vendor-data; fi
    if $deleting_games; then run rm -f $BOOT/$NAME/host-code.txt; fi
    if [ -d $BOOT/$NAME ]; then run rmdir --ignore-fail-on-non-empty $BOOT/$NAME; fi
    if grep -qsF "$I2C_HEADING" $BOOT_CONFIG; then run restore_boot_settings; fi
}

uninstall() {
    step "Removing Race Companion"
    clear_boot_drive
    deactivate
    restore_wifi_firmware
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
        flock --nonblock 9 || fail_for_now "Another install.sh is running."
    fi
    trap 'exit 130' HUP INT TERM
    cd /
    if $uninstalling; then uninstall; else install_or_upgrade; fi
}

# The tests load the functions without running them.
if [ "${BASH_SOURCE[0]}" = "$0" ]; then main "$@"; fi
