# shellcheck shell=bash
# Tries the README's two commands, and docs/getting-started.md, each on a new Debian 12 that has
# nothing but git. It takes HEAD, and this machine's Debian archive. Linux only.
source scripts/lib/common.sh

need debootstrap git
work=$(mktemp -d /var/tmp/retick-bare.XXXXXX)
trap 'as_root rm -rf --one-file-system "$work"' EXIT

debian_archive() {
    # shellcheck disable=SC2016 # apt fills it in
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p | grep . ||
        echo https://deb.debian.org/debian
}

make_system() {
    say "Making a Debian 12 with only git"
    quietly as_root debootstrap --variant=minbase --include=git bookworm "$work/new" \
        "$(debian_archive)"
    as_root cp --dereference /etc/resolv.conf /etc/hosts "$work/new/etc"
    quietly as_root git clone --bare --no-local . "$work/new/srv/retick.git"
}

# try TITLE COMMANDS
# Runs them in a clone, on a copy of the system. The copy has mounts and processes of its own,
# which end with it.
try() {
    local start=$SECONDS
    say "$1"
    as_root cp --archive "$work/new" "$work/used"
    as_root unshare --fork --pid --kill-child --root="$work/used" --mount-proc \
        env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive \
        bash -ec "git clone --quiet file:///srv/retick.git /root/retick; cd /root/retick; $2"
    as_root rm -rf --one-file-system "$work/used"
    say "That took $((SECONDS - start)) s"
}

make_system
try "The README" './dev demo; ./dev test'
try "Getting started" 'sudo() { "$@"; }; source tests/packaging/follow_guide.sh'
say "All of it works on a bare system"
