# shellcheck shell=bash
# What the program needs of the system: its packages and its user.

readonly DEVICE_GROUPS=(audio dialout gpio i2c input video)
# NetworkManager needs dnsmasq-base and wpasupplicant for a hotspot; avahi-daemon answers to the Pi's .local name.
readonly PACKAGES=(
    alsa-utils avahi-daemon ca-certificates dnsmasq-base espeak-ng i2c-tools network-manager polkitd python3-venv
    udev wpasupplicant
)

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

is_installed() { [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }

# Installs those of the packages that are missing.
fetch_packages() {
    local package missing=()
    for package in "$@"; do is_installed "$package" || missing+=("$package"); done
    [ ${#missing[@]} -gt 0 ] || return 0
    step "Installing ${missing[*]}"
    export DEBIAN_FRONTEND=noninteractive
    # apt does nothing until what a power cut broke off is finished. What dpkg cannot finish, --fix-broken fetches again.
    run dpkg --configure --pending || true
    run apt-get update -qq && run apt-get install -y -qq --no-install-recommends --no-remove \
        --fix-broken -o DPkg::Lock::Timeout=300 -o Acquire::Retries=5 "${missing[@]}"
}

install_packages() {
    local wanted=("${PACKAGES[@]}")
    if on_pi_os; then
        wanted+=(python3-lgpio)
        # The desktop has the same programs in another package.
        has rpicam-vid || wanted+=(rpicam-apps-lite)
    fi
    fetch_packages "${wanted[@]}" ||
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
