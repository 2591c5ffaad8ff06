using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// Tells the presentation of each event once, however often its frame runs. Play sounds when an
    /// event is predicted, and count scores when it is confirmed.
    /// </summary>
    public sealed class Ledger : NativeObject
    {
        private readonly Scratch<Notice> notices = new Scratch<Notice>();

        /// <summary>Follows the frames that run from now on.</summary>
        /// <param name="timeline">The timeline.</param>
        /// <param name="kinds">The physics events to report (all).</param>
        /// <param name="tolerance">Frames by which an event may move and stay itself (4).</param>
        public Ledger(Timeline timeline, PhysicsEventKind[] kinds = null, int? tolerance = null)
        {
            LedgerDef def = Native.rtk_ledger_defaults();
            def.PhysicsKinds = kinds == null ? def.PhysicsKinds : BitsOf(kinds);
            def.Tolerance = tolerance ?? def.Tolerance;
            Handle parent = Of(timeline, nameof(timeline));
            Status status = Native.rtk_ledger_create(parent, ref def, out IntPtr ledger);
            Adopt(status, ledger, Native.rtk_ledger_destroy, parent);
        }

        /// <summary>
        /// The news since the last call: what is cancelled, then predicted, then confirmed. The
        /// next call overwrites it. Events pile up until this is called.
        /// </summary>
        public ReadOnlySpan<Notice> Update()
        {
            Native.rtk_ledger_update(Handle, out IntPtr first, out int count).Check();
            return notices.Copy(Handle, first, count);
        }

        internal static uint BitsOf(PhysicsEventKind[] kinds)
        {
            uint bits = 0;
            foreach (PhysicsEventKind kind in kinds)
            {
                bits |= 1U << (int)kind;
            }
            return bits;
        }
    }

    /// <summary>Every event is predicted, and later confirmed or cancelled.</summary>
    public enum Verdict
    {
        /// <summary>It has happened, as far as is known.</summary>
        Predicted,

        /// <summary>It is final.</summary>
        Confirmed,

        /// <summary>A correction undid it.</summary>
        Cancelled,
    }

    /// <summary>News of one event.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Notice
    {
        /// <summary>The same in both notices of an event.</summary>
        public readonly ulong Serial;

        /// <summary>In which it happened, as far as is known now.</summary>
        public readonly long Frame;

        /// <summary>The news.</summary>
        public readonly Verdict Verdict;

        private Flag fromGame;

        /// <summary>Whether <see cref="Game"/> holds it, and not <see cref="Physics"/>.</summary>
        public bool FromGame => fromGame;

        /// <summary>An event of the step.</summary>
        public readonly PhysicsEvent Physics;

        /// <summary>An event that the tick emitted.</summary>
        public readonly GameEvent Game;

        private Room2 reserved;
    }
}
