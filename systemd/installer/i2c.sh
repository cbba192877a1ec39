# shellcheck shell=bash
# Turns on I2C for the display in the Pi's boot settings, and takes that back.

readonly BOOT_CONFIG=$BOOT/config.txt
readonly I2C_HEADING="# Race Companion's display"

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
