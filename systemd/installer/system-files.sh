# shellcheck shell=bash
# Puts a release's units and rules in their places, and takes them away.

readonly DISPLAY_OFF=/usr/lib/systemd/system-shutdown/$NAME
# Each file in systemd/, its mode, and its place.
readonly FILES=(
    "race-companion.service 644 /etc/systemd/system/$NAME.service"
    "race-companion-tv.service 644 /etc/systemd/system/$TV.service"
    "race-companion-card.service 644 /etc/systemd/system/$NAME-card.service"
    "install-from-card 755 /usr/local/sbin/$NAME-card"
    "race-companion-wifi.service 644 /etc/systemd/system/$NAME-wifi.service"
    "wifi_from_card.py 755 /usr/local/sbin/$NAME-wifi"
    "journald.conf 644 /etc/systemd/journald.conf.d/60-$NAME.conf"
    "network-manager.conf 644 /etc/NetworkManager/conf.d/60-$NAME.conf"
    "udev.rules 644 /etc/udev/rules.d/70-$NAME.rules"
    "polkit.rules 644 /etc/polkit-1/rules.d/50-$NAME.rules"
    "modules.conf 644 /etc/modules-load.d/$NAME.conf"
    "display-off 755 $DISPLAY_OFF"
    "companion 755 /usr/local/bin/companion"
)

reload_system_files() {
    booted || return 0
    run systemctl daemon-reload
    # Neither is worth failing for: both read their files again at the next start.
    run nmcli general reload conf || true
    { run systemctl try-restart systemd-journald && run journalctl --flush; } || true
}

# Makes the release in $1 the one that runs, with its own system files.
activate() {
    local entry file mode place unit
    make_tv_user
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
    for unit in $NAME $NAME-card $NAME-wifi $TV; do
        if $dry_run || [ -f "$1/systemd/$unit.service" ]; then run systemctl enable --quiet "$unit"; fi
    done
    run sync
    run ln -sfn "$1" $CURRENT.new
    run mv -T $CURRENT.new $CURRENT
    run sync
    reload_system_files
}

remove() {
    if [[ $1 == */$TV.service && -f $1 ]] && booted; then run systemctl stop $TV; fi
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
    remove_tv
    reload_system_files
}

stop_service() {
    if booted && [ -f "/etc/systemd/system/$NAME.service" ]; then run systemctl stop $NAME; fi
}
