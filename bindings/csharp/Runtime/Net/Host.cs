using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// A game's own rule for whether state mode sends a body to the player of some seats. It must
    /// change nothing.
    /// </summary>
    public delegate bool Relevance<TState>(
        World world, ref TState state, SeatSet viewer, Id body, bool byDefault);

    /// <summary>
    /// The authority of a match. By itself it is a dedicated server, and <see cref="Join"/> makes
    /// it a playing host.
    /// </summary>
    /// <remarks>
    /// If the game or the transport throws, the call still completes, and then throws the first
    /// exception.
    /// </remarks>
    public sealed class Host<TState, TInput> : NativeObject
        where TState : struct where TInput : struct
    {
        private static readonly Scratch<PeerInfo>.Lister ListPeers = Native.rtk_host_peers;

        private readonly Scratch<PeerInfo> peers = new Scratch<PeerInfo>();
        private readonly NetEventList events = new NetEventList();

        /// <summary>Opens the lobby. With a null transport, only local players can join.</summary>
        public Host(Game<TState, TInput> game, World world, TState state, Transport transport,
            HostOptions options = null, Relevance<TState> isRelevant = null)
        {
            HostDef def = (options ?? new HostOptions()).Def;
            def.World = Of(world, nameof(world)).Pointer;
            def.Game = GameLink.Define(game, Owner);
            def.Sharing = GameLink.SharingOf(game);
            def.State = Owner.Keep(Bytes.Of(ref state));
            def.Transport = transport?.Table ?? default(TransportTable);
            if (isRelevant != null)
            {
                new RelevanceLink((lent, at, viewer, body, byDefault) =>
                    isRelevant(lent, ref game.StateAt(at), viewer, body, byDefault))
                    .Attach(ref def.Interest, Owner);
            }
            Status status = Native.rtk_host_create(ref def, out IntPtr host);
            if (status == Status.SharingMissing)
            {
                Owner.Dispose();
                throw new RetickException(status,
                    "State mode must be told what clients may know: mark the state's public " +
                    "fields [Shared], or override SharesWholeState if none is secret.");
            }
            Adopt(status, host, Native.rtk_host_destroy, world.Handle, transport?.Handle);
            Timeline = new Timeline<TState, TInput>(game, Native.rtk_host_timeline(Handle), this);
        }

        internal Host(Game<TState, TInput> game, IntPtr host, NativeObject lender)
        {
            Borrow(host, lender);
            Timeline = new Timeline<TState, TInput>(game, Native.rtk_host_timeline(Handle), this);
        }

        /// <summary>
        /// The confirmed match: for its world, state and hash, a recorder, a ledger or the sync
        /// test.
        /// </summary>
        public Timeline<TState, TInput> Timeline { get; }

        /// <summary>Where it stands.</summary>
        public HostInfo Info => Native.rtk_host_get_info(Handle);

        /// <summary>
        /// The clients, in order of connection. Reading this again overwrites the span.
        /// </summary>
        public ReadOnlySpan<PeerInfo> Peers => peers.List(Handle, ListPeers);

        /// <summary>What the last update brought. Reading this again overwrites the span.</summary>
        public ReadOnlySpan<NetEvent> Events =>
            events.Copy(Handle, Native.rtk_host_events(Handle, out int count), count);

        /// <summary>
        /// Makes a client on this machine. Update it like any other, after the host.
        /// </summary>
        public Client<TState, TInput> Join(
            ClientOptions options = null, InputReader<TInput> readInput = null) =>
            new Client<TState, TInput>(this, options, readInput);

        /// <summary>
        /// Receives, confirms and sends. Call it at least once a tick, with any steady clock.
        /// </summary>
        public void Update(TimeSpan now) =>
            Callback.Finish(Native.rtk_host_update(Handle, Micros.Instant(now)));

        /// <summary>
        /// Starts the countdown with the players who are ready. Others join late.
        /// </summary>
        public void Start() => Callback.Finish(Native.rtk_host_start(Handle));

        /// <summary>
        /// Makes the present frame the last. Go on updating until the match has ended.
        /// </summary>
        public void End()
        {
            Native.rtk_host_end(Handle);
            Callback.Rethrow();
        }

        /// <summary>
        /// Says yes to <see cref="NetEventKind.JoinRequested"/>, at once or in a later update. Name
        /// one seat for each of the client's players. With none, it gets those of its ticket or the
        /// lowest that are free, or is refused if there is no room.
        /// </summary>
        /// <returns>False if the client is no longer waiting.</returns>
        public bool Admit(uint peer, SeatSet seats = default(SeatSet)) =>
            Answered(Native.rtk_host_admit(Handle, peer, seats.Bits));

        /// <summary>
        /// Says no. The client finds the reason in its <see cref="NetEventKind.Closed"/>.
        /// </summary>
        /// <returns>False if the client is no longer waiting.</returns>
        public bool Refuse(uint peer, ReadOnlySpan<byte> reason = default(ReadOnlySpan<byte>)) =>
            Answered(
                Native.rtk_host_refuse(Handle, peer, ref reason.Start(), (IntPtr)reason.Length));

        /// <summary>Removes a client, and frees its seats.</summary>
        public void Kick(uint peer) => Callback.Finish(Native.rtk_host_kick(Handle, peer));

        /// <summary>Has a command from <see cref="Seat.None"/> reach the tick once.</summary>
        public void SendCommand(ReadOnlySpan<byte> bytes) =>
            Callback.Finish(Native.rtk_host_send_command(
                Handle, ref bytes.Start(), (IntPtr)bytes.Length));

        /// <summary>
        /// Sends bytes that never reach the tick to one client, or by default to all.
        /// </summary>
        public void SendMessage(ReadOnlySpan<byte> bytes, uint peer = 0) =>
            Callback.Finish(Native.rtk_host_send_message(
                Handle, peer, ref bytes.Start(), (IntPtr)bytes.Length));

        /// <summary>
        /// Copies a level and sends it out. Once everyone has it, all change to it on one frame,
        /// and keep the game's state.
        /// </summary>
        public void ReplaceWorld(World world) =>
            Callback.Finish(
                Native.rtk_host_replace_world(Handle, Of(world, nameof(world)), ref Bytes.Null));

        /// <summary>
        /// The same with a new state, but for the fields that are marked
        /// <see cref="KeptAttribute"/>.
        /// </summary>
        public void ReplaceWorld(World world, TState state) =>
            Callback.Finish(Native.rtk_host_replace_world(
                Handle, Of(world, nameof(world)), ref Bytes.First(ref state)));

        /// <summary>
        /// In state mode, sends a body to every client wherever it is, until the world is replaced.
        /// </summary>
        public void SetAlwaysRelevant(Id body, bool always) =>
            Native.rtk_host_set_always_relevant(Handle, body.Value, Flag.Byte(always)).Check();

        /// <summary>
        /// In state mode, makes a body one of those from which a seat sees, or no longer one. A
        /// seat with none sees from the body that it has owned longest.
        /// </summary>
        public void SetViewpoint(int seat, Id body, bool isViewpoint) =>
            Native.rtk_host_set_viewpoint(Handle, seat, body.Value, Flag.Byte(isViewpoint)).Check();

        /// <summary>
        /// In state mode, lets a client also see what a seat sees, or everything with
        /// <see cref="Seat.WholeWorld"/>. <see cref="Seat.None"/> takes that away again.
        /// </summary>
        public void SetWatchedSeat(uint peer, int seat) =>
            Native.rtk_host_set_watched_seat(Handle, peer, seat).Check();

        private static bool Answered(Status status)
        {
            Callback.Rethrow();
            return status.Unless(Status.NotConnected);
        }
    }
}
