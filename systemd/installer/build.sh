# shellcheck shell=bash
# Builds a release: the program and its libraries, and the natural voice.

readonly PYTHON=/usr/bin/python3
readonly SYSTEM_MODULES=/usr/lib/python3/dist-packages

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

# After the switch, so that a slow or failed download never costs a working companion. The service takes it up itself.
fetch_voice() {
    [ "$voice" != none ] || return 0
    step "Fetching the natural voice"
    # The environment is kept, since it may name a proxy.
    run setpriv --reuid $NAME --regid $NAME --init-groups env HOME=$DATA \
        "$release/bin/companion" voice "$voice" --data-dir $DATA ||
        notes+=("The natural voice could not be fetched, so espeak-ng speaks. Fetch it later under Set-up.")
}
