"""WebRtcTransport by itself, between peers in one page."""

from rig import OnlineTest


class Transport(OnlineTest):
    def setUp(self):
        super().setUp()
        self.page = self.browser(self.site + "rendezvous.txt")  # any quiet page will do

    def call(self, name, *arguments):
        script = """const [name, ...rest] = arguments;
            return (await import('/tests/web/transport.js'))[name](...rest);"""
        return self.page.run(script, name, *arguments)

    def test_both_channels_carry_messages_and_the_last_ones_precede_the_end(self):
        expected = {
            "tooLong": "rejected",
            "unreliable": ["unreliable", 7, 8],
            "path": "direct",
            "reliable": list(range(250)),
        }
        self.assertEqual(self.call("exchangeMessages", 250), expected)

    def test_a_full_room_refuses_a_guest_until_another_has_left(self):
        self.assertEqual(self.call("overfillRoom"), ["roomFull", "ok"])

    def test_an_heir_makes_the_same_link_work_again(self):
        self.assertEqual(self.call("handOver"), ["hostLost", "invitationExpired", "ok"])

    def test_a_match_and_its_link_outlast_the_rendezvous(self):
        link = self.call("startMatch")
        self.rendezvous.kill()
        self.assertEqual(self.call("sendOnceRoomIs", "rendezvousUnreachable"), "received")
        self.assertEqual(self.call("tryJoining", link), "rendezvousUnreachable")
        self.start_rendezvous()
        self.assertEqual(self.call("sendOnceRoomIs", "ok"), "received")
        self.assertEqual(self.call("tryJoining", link), "ok")

    def test_a_link_with_any_letter_changed_or_any_end_missing_is_refused(self):
        link = self.call("startMatch")
        start = link.index("#r1.") + len("#r1.")
        script = """const { tryJoining } = await import('/tests/web/transport.js');
            const statuses = await Promise.all(arguments[0].map((link) => tryJoining(link)));
            return [...new Set(statuses)];"""
        cut = [link[:end] for end in range(link.index("#"), len(link))]
        mistyped = [
            link[:at] + ("b" if link[at] == "a" else "a") + link[at + 1 :]
            for at in range(start, len(link))
            if link[at] != "."
        ]
        self.assertEqual(self.page.run(script, cut), ["invitationCut"])
        self.assertEqual(self.page.run(script, mistyped), ["invitationMistyped"])
        self.assertEqual(self.call("tryJoining", link.replace("#r1.", "#r2.")), "newerFormat")
