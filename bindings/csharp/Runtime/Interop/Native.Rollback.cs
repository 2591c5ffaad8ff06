using System;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    // The headers of retick/rollback.h.
    internal static partial class Native
    {
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern GameDef rtk_game_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern long rtk_frame_number(IntPtr frame);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_frame_input(IntPtr frame, int seat);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong rtk_frame_seats(IntPtr frame);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_frame_joined(IntPtr frame, int seat);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_frame_left(IntPtr frame, int seat);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_frame_commands(IntPtr frame, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_frame_emit(IntPtr frame, GameEvent gameEvent);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern TimelineDef rtk_timeline_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_create(ref TimelineDef def, out IntPtr timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_timeline_destroy(IntPtr timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_timeline_world(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_timeline_state(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern TimelineFrames rtk_timeline_get_frames(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern TimelineStats rtk_timeline_get_stats(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_set_input(
            Handle timeline, long frame, int seat, ref byte input);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_set_delay(Handle timeline, int seat, int frames);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_submit(
            Handle timeline, int seat, ref byte input, out long next);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_get_input(
            Handle timeline, long frame, int seat, ref byte input, out InputStatus status);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_add_command(
            Handle timeline, long frame, int seat, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_resimulate(
            Handle timeline, int maxSteps, out int steps);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_advance(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_confirm(Handle timeline, long frame);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_rewind(Handle timeline, long frame);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_finish(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_visit(Handle timeline, long frame);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_timeline_end_visit(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_hash(Handle timeline, long frame, out ulong hash);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_save(
            Handle timeline, long frame, ref byte buffer, IntPtr capacity, out IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_restore(
            Handle timeline, ref byte data, IntPtr size, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_replace(
            Handle timeline, Handle world, ref byte state);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ViewDef rtk_view_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_view_create(
            Handle timeline, ref ViewDef def, out IntPtr view);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_view_destroy(IntPtr view);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_view_set_smoothing(Handle view, uint smoothingUs);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_view_update(Handle view, int fraction, ulong nowUs);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_view_get_pose(Handle view, ulong id, out Pose3 pose);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_view_get_wheel_pose(
            Handle view, ulong id, int wheel, out Pose3 pose);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_view_bodies(Handle view, ref Id ids, int capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_view_changes(Handle view, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern LedgerDef rtk_ledger_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ledger_create(
            Handle timeline, ref LedgerDef def, out IntPtr ledger);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_ledger_destroy(IntPtr ledger);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ledger_update(
            Handle ledger, out IntPtr notices, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern SyncTestDef rtk_sync_test_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_sync_test_create(
            Handle timeline, ref SyncTestDef def, out IntPtr test);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_sync_test_destroy(IntPtr test);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_sync_test_result(Handle test, out SyncTestReport report);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern RecorderDef rtk_recorder_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern RecorderDef rtk_trace_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_recorder_open(
            Handle timeline, ref RecorderDef def, out IntPtr recorder, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_recorder_get_error(Handle recorder, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_recorder_status(Handle recorder);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_recorder_finish(Handle recorder);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_recorder_destroy(IntPtr recorder);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_recording_inspect(
            IntPtr data, IntPtr size, out RecordingHeader info, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern CompareDef rtk_compare_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_compare(
            ref CompareDef def, out MismatchData mismatch, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ReplayDef rtk_replay_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_replay_create(
            ref ReplayDef def, out IntPtr replay, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_replay_create_instant(
            Handle timeline, int frames, out IntPtr replay, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_replay_destroy(IntPtr replay);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern RecordingHeader rtk_replay_get_info(Handle replay);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ReplayProgress rtk_replay_get_progress(Handle replay);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_replay_timeline(Handle replay);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_replay_step(Handle replay, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_replay_seek(Handle replay, long frame, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_replay_verify(Handle replay, ref Error error);
    }
}
