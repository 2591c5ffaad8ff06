using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// Gives a local seat's input, once for each frame. With it, a press shorter than a frame is
    /// easy to keep.
    /// </summary>
    public delegate TInput InputReader<out TInput>(long frame, int seat);

    /// <summary>Follows a host's match, and predicts it so that local input acts at once.</summary>
    /// <remarks>
    /// Trouble with the host is an event and a phase, not an exception. If the game or the
    /// transport throws, the call still completes, and then throws the first exception.
    /// </remarks>
    public sealed class Client<TState, TInput> : NativeObject
        where TState : struct where TInput : struct
    {
        private readonly NetEventList events = new NetEventList();
        private Host<TState, TInput> host;

        /// <summary>
        /// Joins the host at the other end of a transport, who sends the world and the state.
        /// </summary>
        public Client(Game<TState, TInput> game, Transport transport,
            ClientOptions options = null, InputReader<TInput> readInput = null)
        {
            Handle parent = Of(transport, nameof(transport));
            ClientDef def = Define(game, options, readInput);
            def.Game = GameLink.Define(game, Owner);
            def.Sharing = GameLink.SharingOf(game);
            def.Transport = transport.Table;
            Status status = Native.rtk_client_create(ref def, out IntPtr client);
            Adopt(status, client, Native.rtk_client_destroy, parent, options?.Pool?.Handle);
            SetJoinPayload(options?.JoinPayload);
            Timeline = new Timeline<TState, TInput>(game, Native.rtk_client_timeline(Handle), this);
        }

        internal Client(
            Host<TState, TInput> host, ClientOptions options, InputReader<TInput> readInput)
        {
            Game<TState, TInput> game = host.Timeline.Game;
            ClientDef def = Define(game, options, readInput);
            Status status = Native.rtk_host_join(host.Handle, ref def, out IntPtr client);
            Adopt(status, client, Native.rtk_client_destroy, host.Handle, options?.Pool?.Handle);
            SetJoinPayload(options?.JoinPayload);
            Timeline = new Timeline<TState, TInput>(game, Native.rtk_client_timeline(Handle), this);
        }

        /// <summary>
        /// For the world, the state, a view, a ledger and, in input mode, a recorder. It is empty
        /// until the client is ready.
        /// </summary>
        public Timeline<TState, TInput> Timeline { get; }

        /// <summary>Where it stands.</summary>
        public ClientInfo Info => Native.rtk_client_get_info(Handle);

        /// <summary>Of its connection.</summary>
        public NetStats Stats => Native.rtk_client_get_stats(Handle);

        /// <summary>What the last update brought. Reading this again overwrites the span.</summary>
        public ReadOnlySpan<NetEvent> Events =>
            events.Copy(Handle, Native.rtk_client_events(Handle, out int count), count);

        /// <summary>
        /// The host that it runs since it took over, or null. The client updates it and owns it.
        /// Read its events after each update of the client.
        /// </summary>
        public Host<TState, TInput> Host
        {
            get
            {
                IntPtr running = Native.rtk_client_host(Handle);
                if (running == IntPtr.Zero)
                {
                    return null;
                }
                if (host?.Handle.Pointer != running)
                {
                    host = new Host<TState, TInput>(Timeline.Game, running, this);
                }
                return host;
            }
        }

        /// <summary>
        /// Offers this machine as a successor, for a host with <see cref="HostOptions.Migrate"/>.
        /// </summary>
        public void StandBy() => Native.rtk_client_stand_by(Handle).Check();

        /// <summary>A local player's seat, or <see cref="Seat.None"/> before admission.</summary>
        public int SeatOf(int player = 0) => Native.rtk_client_seat(Handle, player);

        /// <summary>
        /// Sets a local player's input for the next frame. Later frames get the game's prediction
        /// from it, until the next call.
        /// </summary>
        public void SetInput(TInput input, int player = 0) =>
            Callback.Finish(
                Native.rtk_client_set_input(Handle, player, ref Bytes.First(ref input)));

        /// <summary>
        /// Receives, corrects, advances and sends. Call it for every rendered frame, with any
        /// steady clock.
        /// </summary>
        public void Update(TimeSpan now) =>
            Callback.Finish(Native.rtk_client_update(Handle, Micros.Instant(now)));

        /// <summary>Has a command reach the tick once, on a frame that the host picks.</summary>
        public void SendCommand(ReadOnlySpan<byte> bytes, int player = 0) =>
            Callback.Finish(Native.rtk_client_send_command(
                Handle, player, ref bytes.Start(), (IntPtr)bytes.Length));

        /// <summary>Sends bytes, such as chat, that never reach the tick.</summary>
        public void SendMessage(ReadOnlySpan<byte> bytes) =>
            Callback.Finish(Native.rtk_client_send_message(
                Handle, ref bytes.Start(), (IntPtr)bytes.Length));

        /// <summary>Changes <see cref="ClientOptions.InputDelay"/>.</summary>
        public void SetInputDelay(int frames) =>
            Callback.Finish(Native.rtk_client_set_input_delay(Handle, frames));

        /// <summary>
        /// Without prediction only confirmed frames are shown, so input acts a round trip later.
        /// </summary>
        public void SetPrediction(bool predict)
        {
            Native.rtk_client_set_prediction(Handle, Flag.Byte(predict));
            Callback.Rethrow();
        }

        /// <summary>
        /// Gives up the seats and closes. Disposing does too, once its views are disposed.
        /// </summary>
        public void Leave()
        {
            Native.rtk_client_leave(Handle);
            Callback.Rethrow();
        }

        /// <summary>
        /// Both checkpoints of the last desync that was repaired, for
        /// <see cref="Recording.Compare"/>; false if there was none.
        /// </summary>
        public bool TryGetDesync(out byte[] own, out byte[] host)
        {
            Desync desync = default(Desync);
            bool found = Native.rtk_client_get_desync(Handle, out desync).Unless(Status.NotFound);
            own = found ? Bytes.At<byte>(desync.Own, (int)desync.OwnSize).ToArray() : null;
            host = found ? Bytes.At<byte>(desync.Host, (int)desync.HostSize).ToArray() : null;
            GC.KeepAlive(this);
            return found;
        }

        private void SetJoinPayload(ReadOnlySpan<byte> bytes) =>
            Native.rtk_client_set_join_payload(Handle, ref bytes.Start(), (IntPtr)bytes.Length)
                .Check();

        private ClientDef Define(
            Game<TState, TInput> game, ClientOptions options, InputReader<TInput> readInput)
        {
            Action<IntPtr, long, int> write = null;
            if (readInput != null)
            {
                write = (input, frame, seat) => game.WriteInput(input, readInput(frame, seat));
            }
            return ClientLink.Define(options ?? new ClientOptions(), write, Owner);
        }
    }
}
