using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>A seeded network in memory, or added trouble around a real transport.</summary>
    public sealed class SimulatedNetwork : NativeObject
    {
        /// <summary>A network with no ends yet, by default a perfect one.</summary>
        public SimulatedNetwork(Conditions conditions = default(Conditions), ulong seed = 1)
        {
            SimnetDef def = Native.rtk_simnet_defaults();
            def.Conditions = conditions;
            def.Seed = seed;
            Status status = Native.rtk_simnet_create(ref def, out IntPtr network);
            Adopt(status, network, Native.rtk_simnet_destroy);
        }

        /// <summary>
        /// Moves its clock, which decides what has arrived. Call it before each round of host and
        /// client updates.
        /// </summary>
        public void Update(TimeSpan now)
        {
            Native.rtk_simnet_update(Handle, Micros.Instant(now));
            Callback.Rethrow();
        }

        /// <summary>Changes the conditions for messages sent from now on.</summary>
        public void SetConditions(Conditions conditions) =>
            Native.rtk_simnet_set_conditions(Handle, ref conditions).Check();

        /// <summary>Gives one transport conditions of its own.</summary>
        public void SetConditions(Transport transport, Conditions conditions) =>
            Native.rtk_simnet_set_link(Handle, Of(transport, nameof(transport)), ref conditions)
                .Check();

        /// <summary>Has a fault befall the machine of an end that listens or has dialled.</summary>
        public void SetFault(Transport transport, MachineFault fault) =>
            Native.rtk_simnet_set_fault(Handle, Of(transport, nameof(transport)), fault).Check();

        /// <summary>The host's end.</summary>
        public Transport Listen() =>
            new Transport(
                Native.rtk_simnet_listen(Handle, out TransportTable table), table, Handle);

        /// <summary>A client's end.</summary>
        public Transport Dial() =>
            new Transport(Native.rtk_simnet_dial(Handle, out TransportTable table), table, Handle);

        /// <summary>
        /// Applies the conditions in both directions around a transport, which you still dispose.
        /// </summary>
        public Transport Wrap(Transport inner)
        {
            TransportTable table = Transport.TableOf(inner);
            return new Transport(
                Native.rtk_simnet_wrap(Handle, ref table), table, Handle, inner.Handle);
        }
    }

    /// <summary>What can happen to a whole machine. The others are told nothing.</summary>
    public enum MachineFault
    {
        /// <summary>All is well, or well again.</summary>
        None,

        /// <summary>Nothing gets in or out.</summary>
        Outage,

        /// <summary>Its connections carry nothing more, but new ones work.</summary>
        NewAddress,

        /// <summary>For good. Whoever redials it learns that nobody is there.</summary>
        Crash,
    }

    /// <summary>
    /// What happens to each message, in each direction. All zero is a perfect network.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Conditions
    {
        internal const double PartsInAll = 1000000;

        private uint roundTripUs;
        private uint jitterUs;
        private uint loss;
        private int burst;
        private uint reorder;
        private uint duplicate;
        private Room2 reserved;

        /// <summary>Half of it each way; at most 60 s.</summary>
        public TimeSpan RoundTrip
        {
            get => Micros.ToTime(roundTripUs);
            set => roundTripUs = Micros.Duration(value);
        }

        /// <summary>Each way, evenly within plus or minus this; at most 60 s.</summary>
        public TimeSpan Jitter
        {
            get => Micros.ToTime(jitterUs);
            set => jitterUs = Micros.Duration(value);
        }

        /// <summary>The share of messages that is lost, 0 to 1.</summary>
        public double Loss { get => loss / PartsInAll; set => loss = Parts(value); }

        /// <summary>The mean length of a run of losses; 0 or 1 for independent ones.</summary>
        public int Burst { get => burst; set => burst = value; }

        /// <summary>The chance of being held back by up to 50 ms more, 0 to 1.</summary>
        public double Reorder { get => reorder / PartsInAll; set => reorder = Parts(value); }

        /// <summary>The chance of arriving twice, 0 to 1.</summary>
        public double Duplicate { get => duplicate / PartsInAll; set => duplicate = Parts(value); }

        private static uint Parts(double value) => value >= 0 && value <= 1
            ? (uint)Math.Round(value * PartsInAll)
            : throw new ArgumentOutOfRangeException(nameof(value), "A chance is 0 to 1.");
    }
}
