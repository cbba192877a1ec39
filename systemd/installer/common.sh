# shellcheck shell=bash
# What every part of the installer uses: the places, the dry run, and the ways to fail.

readonly NAME=race-companion
readonly HOME_DIR=/opt/$NAME
readonly CURRENT=$HOME_DIR/current
readonly DATA=/var/lib/$NAME
readonly BOOT=/boot/firmware

dry_run=false
# What the owner is told at the end.
notes=()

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

# Copies $2 to $3 with mode $1, so that a power cut finds the old file or the new.
put() { install -D -m "$1" "$2" "$3~" && sync "$3~" && mv -T "$3~" "$3"; }
