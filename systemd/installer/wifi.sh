# shellcheck shell=bash
# The Wi-Fi's connection, country and firmware.

readonly WIFI_FIRMWARE=cyfmac43455-sdio.bin
# There for as long as the choice of that firmware is ours to undo.
readonly CHOSE_WIFI_FIRMWARE=/var/lib/$NAME-chose-wifi-firmware
readonly COUNTRIES=/usr/share/zoneinfo/iso3166.tab

is_country() { [[ $1 =~ ^[A-Za-z]{2}$ ]] && { [ ! -f $COUNTRIES ] || grep -iq "^${1}[[:space:]]" $COUNTRIES; }; }

# Before anything else, since the Pi that loses its Wi-Fi to a power cut cannot be reached to mend it.
keep_wifi() {
    booted && has python3 && has nmcli || return 0
    run python3 "$HERE/wifi_from_card.py" || notes+=("The Wi-Fi's settings could not be copied to a safe place.")
}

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
