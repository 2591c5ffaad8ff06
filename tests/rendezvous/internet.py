"""A small internet of network namespaces, with no link to the real one.

    home 1: player -- router --+
    home 2: player -- router --+-- server, with the rendezvous and coturn
    ...                        bridge

Whatever comes off the bridge is lost now and then. Public addresses are those kept for manuals."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

LOSS_PERCENT = 5
SERVER_NAME = "server.test"
HOSTS = f"198.51.100.2 {SERVER_NAME}\n2001:db8::2 {SERVER_NAME}\n"

# Its own processes too, so that none can outlive the test. `ip netns` keeps its names in /run.
SANDBOX = ["unshare", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--kill-child"]
SANDBOX += ["--mount-proc"]
PREPARE = f"""mount -t tmpfs tmpfs /run &&
    echo '{HOSTS}' >/run/hosts && mount --bind /run/hosts /etc/hosts"""
PROBE = f"""{PREPARE} && ip netns add probe && ip link add type veth && ip link add type bridge &&
    nft 'add table ip t; add chain ip t c {{ type nat hook postrouting priority 0; }}
         add rule ip t c numgen random mod 2 < 1 masquerade'"""

LOSSY = f"""table inet loss {{
    chain arriving {{
        type filter hook prerouting priority raw
        iifname wan meta l4proto {{ tcp, udp }} numgen random mod 100 < {LOSS_PERCENT} drop
    }}
}}"""

# Like any home's, it lets in only the answers to what went out.
FIREWALL = """table inet firewall {
    chain for_router {
        type filter hook input priority filter
        iifname wan meta l4proto { tcp, udp } drop
    }
    chain for_home {
        type filter hook forward priority filter
        iifname wan ct state new drop
    }
}"""

# An ordinary NAT keeps a socket's public port whoever it talks to. A hard one draws a new port for
# each, so that what STUN tells is of no use to a peer.
ORDINARY_NAT, HARD_NAT = "masquerade", "masquerade fully-random"
NAT = """table ip nat {
    chain leaving {
        type nat hook postrouting priority srcnat
        oifname wan %s
    }
}"""


def enter_sandbox():
    """Starts this program again in namespaces of its own. Returns why not, if it cannot."""
    if os.getpid() == 1 and os.environ.get("RETICK_IN_SANDBOX"):
        return None
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    try:
        probe = subprocess.run([*SANDBOX, "sh", "-c", PROBE], capture_output=True, text=True)
    except OSError as error:
        return str(error)
    if probe.returncode != 0:
        return probe.stderr.strip()
    os.environ["RETICK_IN_SANDBOX"] = "1"
    again = ["sh", "-c", f'{PREPARE} && exec "$@"', "sh", sys.executable, *sys.argv]
    os.execvp(SANDBOX[0], SANDBOX + again)


class Machine:
    numbers = itertools.count()

    def __init__(self):
        self.name = f"m{next(self.numbers)}"
        self.shell = ["ip", "netns", "exec", self.name]
        subprocess.run(["ip", "netns", "add", self.name], check=True)
        self.set("ipv6/conf/default/accept_dad", 0)
        self.ip("link set lo up")

    def run(self, *command, text=None):
        subprocess.run([*self.shell, *command], input=text, text=True, check=True)

    def ip(self, *lines):
        self.run("ip", "-batch", "-", text="\n".join(lines) + "\n")

    def filter(self, *tables):
        self.run("nft", "-f", "-", text="\n".join(tables) + "\n")

    def set(self, setting, value):
        self.run("sh", "-c", f"f=/proc/sys/net/{setting}; [ ! -e $f ] || echo {value} >$f")


class Internet:
    """Of IPv4 alone, or of IPv6 alone."""

    def __init__(self, ipv6=False):
        self.ipv6 = ipv6
        self.homes = 0
        self.core = Machine()
        self.core.set("ipv6/conf/all/forwarding", 1)
        # Without an address of its own, a bridge may change it with each new link.
        self.core.ip("link add core up address 02:00:00:00:00:01 type bridge mcast_snooping 0")
        self.core.ip(f"address add {self.public(1)}/{self.prefix} dev core")
        self.server_address = self.public(2)
        self.server = self.connect(self.server_address)

    @property
    def prefix(self):
        return 64 if self.ipv6 else 24

    def public(self, number):
        return f"2001:db8::{number}" if self.ipv6 else f"198.51.100.{number}"

    def inner(self, home, number):
        return f"2001:db8:{home}::{number}" if self.ipv6 else f"192.168.{home}.{number}"

    def give_address(self, machine, link, address, gateway):
        machine.ip(
            f"address flush dev {link} scope global",
            f"address add {address}/{self.prefix} dev {link}",
            f"link set {link} up",
            f"route replace default via {gateway}",
        )

    def connect(self, address):
        """The core forwards no IPv4, so a packet for a private address ends there."""
        machine = Machine()
        self.core.set("ipv4/ip_forward", 0)
        self.core.ip(
            f"link add {machine.name} type veth peer name wan netns {machine.name}",
            f"link set {machine.name} master core up",
        )
        self.give_address(machine, "wan", address, self.public(1))
        machine.filter(LOSSY)
        return machine

    def add_home(self, nat=ORDINARY_NAT):
        """Returns the player's machine. IPv6 has the firewall, and no NAT."""
        self.homes += 1
        player = Machine()
        player.home, outside = self.homes, self.public(10 + self.homes)
        player.router = self.connect(outside)
        player.router.set("ipv6/conf/all/forwarding" if self.ipv6 else "ipv4/ip_forward", 1)
        player.router.filter(FIREWALL, NAT % nat)
        player.router.ip(
            f"link add lan type veth peer name lan netns {player.name}",
            f"address add {self.inner(player.home, 1)}/{self.prefix} dev lan",
            "link set lan up",
        )
        self.give_address(player, "lan", self.inner(player.home, 2), self.inner(player.home, 1))
        if self.ipv6:
            self.core.ip(f"route add {self.inner(player.home, 0)}/64 via {outside}")
        return player

    def add_delay(self, player, milliseconds, start):
        """To each way between its router and the bridge. `start` runs a program for the test."""
        link = player.router.name
        near, far, bridge = f"{link}near", f"{link}far", f"{link}bridge"
        delay = Path(__file__).with_name("delay.py")
        start(*self.core.shell, sys.executable, delay, near, far, milliseconds).expect("ready")
        self.core.ip(
            f"link add {bridge} up type bridge mcast_snooping 0",
            f"link set {near} up",
            f"link set {far} master core up",
            f"link set {near} master {bridge}",
            f"link set {link} master {bridge}",
        )

    def renumber(self, player):
        """Changes both of its addresses, as when a laptop moves to another network."""
        self.give_address(player.router, "wan", self.public(110 + player.home), self.public(1))
        self.give_address(player, "lan", self.inner(player.home, 3), self.inner(player.home, 1))
