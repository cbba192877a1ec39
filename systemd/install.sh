#!/bin/bash
# Installs, upgrades or removes Race Companion as a service on 64-bit Raspberry Pi OS.
# shellcheck source-path=SCRIPTDIR
set -euo pipefail
umask 022

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
SOURCE=$(dirname "$HERE")
uninstalling=false deleting_games=false showing_codes=true with_tv=true country='' voice=en

# All are read now, since an uninstall deletes them.
source "$HERE/installer/common.sh"
source "$HERE/installer/system.sh"
source "$HERE/installer/build.sh"
source "$HERE/installer/i2c.sh"
source "$HERE/installer/wifi.sh"
source "$HERE/installer/tv.sh"
source "$HERE/installer/system-files.sh"
source "$HERE/installer/switch-over.sh"
source "$HERE/installer/uninstall.sh"

usage() {
    cat <<EOF
Usage: sudo $0 [--country CODE] [--voice CODE] [--no-tv] [--no-codes] [--dry-run]
       sudo $0 --uninstall [--delete-games] [--dry-run]

Installs Race Companion as a service. Run it again to upgrade; games and settings are kept.

  --country CODE   where the Wi-Fi is used, such as DK, PL or SE
  --voice CODE     the language of the natural voice to fetch: en (the default), da, pl, sv or none
  --no-tv          do not fetch Chromium, which shows the race on a TV at the Pi's HDMI
  --no-codes       do not show the host code and the hotspot's password at the end
  --dry-run        print what would be done, and change nothing
  --uninstall      remove the service, and keep games and settings in $DATA
  --delete-games   with --uninstall, delete those too
EOF
}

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
            --no-tv) with_tv=false ;;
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
    keep_wifi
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
    if $with_tv; then install_tv; fi
    restart_tv
    welcome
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
