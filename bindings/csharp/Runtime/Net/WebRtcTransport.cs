#if !RETICK_NO_WEBRTC && !RETICK_STATIC && (UNITY_EDITOR || !(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// WebRTC data channels, for matches between homes and with browsers. They are encrypted, and
    /// an invitation is all that a player needs.
    /// </summary>
    public sealed class WebRtcTransport : Transport
    {
        /// <summary>The length of a host's identity.</summary>
        public const int IdentitySize = 32;

        private static readonly Scratch<WebRtcPath>.Lister ListPaths = Native.rtk_webrtc_paths;

        private readonly Scratch<WebRtcPath> paths = new Scratch<WebRtcPath>();

        private unsafe WebRtcTransport(
            string rendezvous, string page, byte[] identity, WebRtcOptions options)
        {
            WebRtcDef def = Define(options);
            def.Rendezvous = Owner.Keep(Bytes.Utf8(rendezvous, nameof(rendezvous)));
            def.Page = KeepIfGiven(page);
            fixed (byte* secret = identity)
            {
                def.Identity = (IntPtr)secret;
                Status status = Native.rtk_webrtc_host(
                    ref def, out TransportTable table, out InvitationText invitation);
                Adopt(status, table);
                Invitation = Bytes.Text(invitation.Text);
            }
        }

        private WebRtcTransport(string invitation, WebRtcOptions options)
        {
            WebRtcDef def = Define(options);
            Status status = Native.rtk_webrtc_join(
                ref def, Bytes.Utf8(invitation, nameof(invitation)), out TransportTable table);
            Adopt(status, table);
            Invitation = invitation.Trim();
        }

        /// <summary>A URL with which anyone can join, and nobody can pose as the host.</summary>
        public string Invitation { get; }

        /// <summary>
        /// <see cref="Status.Ok"/> while the invitation leads here, and otherwise why it does not.
        /// </summary>
        public Status RoomStatus => Native.rtk_webrtc_room_status(Handle);

        /// <summary>The way that each open connection takes.</summary>
        public ReadOnlySpan<WebRtcPath> Paths => paths.List(Handle, ListPaths);

        /// <summary>What it has sent and received.</summary>
        public WebRtcTraffic Traffic => Native.rtk_webrtc_get_traffic(Handle);

        /// <summary>A host's end, which starts to claim a room.</summary>
        /// <param name="rendezvous">The ws:// or wss:// URL of the server.</param>
        /// <param name="page">A web page that plays this game, for the invitation to open.</param>
        /// <param name="identity">Secret random bytes, for an invitation that outlives a restart.</param>
        /// <param name="options">Null means the defaults.</param>
        public static WebRtcTransport Host(string rendezvous, string page = null,
            byte[] identity = null, WebRtcOptions options = null)
        {
            if (identity != null && identity.Length != IdentitySize)
            {
                throw new ArgumentException($"It must be {IdentitySize} bytes.", nameof(identity));
            }
            return new WebRtcTransport(rendezvous, page, identity, options);
        }

        /// <summary>
        /// A client's end, which starts to call the host. A bad invitation throws. A call that
        /// fails later closes the client, with the reason.
        /// </summary>
        public static WebRtcTransport Join(string invitation, WebRtcOptions options = null) =>
            new WebRtcTransport(invitation, options);

        /// <summary>What <see cref="Join"/> would say of a text, without using the network.</summary>
        public static Status CheckInvitation(string invitation) =>
            Native.rtk_invitation_check(Bytes.Utf8(invitation, nameof(invitation)));

        /// <summary>Sleeps until there is work or the time is up, and does that work.</summary>
        public void Wait(TimeSpan timeout) =>
            Native.rtk_webrtc_wait(Handle, Micros.Duration(timeout) / 1000);

        private WebRtcDef Define(WebRtcOptions options)
        {
            options = options ?? new WebRtcOptions();
            WebRtcDef def = Native.rtk_webrtc_defaults();
            def.Authorities = KeepIfGiven(options.Authorities);
            def.Address = KeepIfGiven(options.Address);
            def.MaxConnections = options.MaxConnections ?? def.MaxConnections;
            def.RelayOnly = options.RelayOnly;
            return def;
        }

        private IntPtr KeepIfGiven(string text) =>
            text == null ? IntPtr.Zero : Owner.Keep(Bytes.Utf8(text, nameof(text)));
    }

    /// <summary>What either end of a <see cref="WebRtcTransport"/> may choose.</summary>
    public sealed class WebRtcOptions
    {
        /// <summary>A PEM file of the authorities that wss:// trusts (the system's).</summary>
        public string Authorities { get; set; }

        /// <summary>The one local IP address to use, in numbers (all of them).</summary>
        public string Address { get; set; }

        /// <summary>Of a host, or of a client that becomes one; up to 1,024 (256).</summary>
        public int? MaxConnections { get; set; }

        /// <summary>Hides this machine's addresses from its peers. It needs a relay.</summary>
        public bool RelayOnly { get; set; }
    }

    /// <summary>The way that one connection takes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct WebRtcPath
    {
        /// <summary>The transport's name for it.</summary>
        public readonly uint Connection;

        private Flag relayed;
        private Flag ipv6;
        private Room2 reserved;

        /// <summary>Whether it goes through a TURN server, and is not direct.</summary>
        public bool Relayed => relayed;

        /// <summary>Whether it uses IPv6.</summary>
        public bool Ipv6 => ipv6;
    }

    /// <summary>Datagrams, with the headers of DTLS and SCTP and without those below.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct WebRtcTraffic
    {
        /// <summary>Bytes that went out.</summary>
        public readonly long SentBytes;

        /// <summary>Packets that went out.</summary>
        public readonly long SentPackets;

        /// <summary>Bytes that came in.</summary>
        public readonly long ReceivedBytes;

        /// <summary>Packets that came in.</summary>
        public readonly long ReceivedPackets;

        private Room4 reserved;
    }
}
#endif
