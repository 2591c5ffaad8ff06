"""usage: delay.py TAP TAP MS

Makes two network devices, and passes frames between them after a delay. Not every kernel has
netem."""

import collections
import fcntl
import os
import select
import struct
import sys
import time

TUNSETIFF, IFF_TAP, IFF_NO_PI = 0x400454CA, 0x0002, 0x1000
LARGEST_FRAME = 65536


def open_tap(name):
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TAP | IFF_NO_PI))
    return tap


def main():
    first, second, delay = open_tap(sys.argv[1]), open_tap(sys.argv[2]), float(sys.argv[3]) / 1000
    print("ready", flush=True)
    waiting = collections.deque()
    while True:
        timeout = max(0, waiting[0][0] - time.monotonic()) if waiting else None
        for tap in select.select([first, second], [], [], timeout)[0]:
            other = second if tap == first else first
            waiting.append((time.monotonic() + delay, other, os.read(tap, LARGEST_FRAME)))
        while waiting and waiting[0][0] <= time.monotonic():
            os.write(*waiting.popleft()[1:])


if __name__ == "__main__":
    main()
