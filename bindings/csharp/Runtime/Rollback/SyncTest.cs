using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// Proves on one machine that a game survives rollback. It plays each confirmed frame again in
    /// a world of its own, wrongly and then corrected, and compares the result.
    /// </summary>
    public sealed class SyncTest : NativeObject
    {
        /// <summary>
        /// Follows a timeline, with rollbacks of up to <paramref name="depth"/> frames, 1 to 256
        /// (8). A frame costs about that many steps more.
        /// </summary>
        public SyncTest(Timeline timeline, int? depth = null)
        {
            SyncTestDef def = Native.rtk_sync_test_defaults();
            def.Depth = depth ?? def.Depth;
            Handle parent = Of(timeline, nameof(timeline));
            Status status = Native.rtk_sync_test_create(parent, ref def, out IntPtr test);
            Adopt(status, test, Native.rtk_sync_test_destroy, parent);
        }

        /// <summary>How many frames it has checked.</summary>
        public long Frames => Report().Frames;

        /// <summary>How many of them differed.</summary>
        public long Mismatches => Report().Mismatches;

        /// <summary>
        /// The first that did, or null. Value A is the timeline's, and B the one after rollback.
        /// </summary>
        public Mismatch FirstMismatch => Mismatch.From(Report().First);

        private SyncTestReport Report()
        {
            Native.rtk_sync_test_result(Handle, out SyncTestReport report).Unless(Status.Desync);
            return report;
        }
    }
}
