# shellcheck shell=bash
# Removes all that the installer has put on the system and the boot drive.

# An archive left on the boot drive would be installed at the next start.
clear_boot_drive() {
    local unit
    for unit in $NAME-card $NAME-waiting; do
        if booted && systemctl is-active --quiet "$unit"; then run systemctl stop "$unit"; fi
    done
    run rm -rf $BOOT/$NAME.tar.gz $BOOT/$NAME-read-me.txt $BOOT/$NAME/{result.txt,wifi.txt,wifi.txt.txt} \
        /var/cache/$NAME-card /etc/issue.d/$NAME.issue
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
