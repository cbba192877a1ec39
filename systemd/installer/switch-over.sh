# shellcheck shell=bash
# Goes over to a new release, and back to the old one and its games if that fails or the power does.

release='' previous='' switching=false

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
