using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// The poses to draw: between the last two frames, and with corrections smoothed away. A span
    /// that it gives is overwritten when that property is next read.
    /// </summary>
    public sealed class View : NativeObject
    {
        private static readonly Scratch<Id>.Lister ListBodies = Native.rtk_view_bodies;

        private readonly Scratch<Id> bodies = new Scratch<Id>();
        private readonly Scratch<ViewChange> changes = new Scratch<ViewChange>();
        private uint smoothingUs;

        /// <summary>
        /// Follows a timeline. A correction longer than <paramref name="snapDistance"/> (4 m) is
        /// shown at once.
        /// </summary>
        public View(Timeline timeline, Fix16? snapDistance = null)
        {
            ViewDef def = Native.rtk_view_defaults();
            def.SnapDistance = snapDistance ?? def.SnapDistance;
            smoothingUs = def.SmoothingUs;
            Handle parent = Of(timeline, nameof(timeline));
            Status status = Native.rtk_view_create(parent, ref def, out IntPtr view);
            Adopt(status, view, Native.rtk_view_destroy, parent);
        }

        /// <summary>The time over which a correction fades (150 ms).</summary>
        public TimeSpan Smoothing
        {
            get => Micros.ToTime(smoothingUs);
            set
            {
                smoothingUs = Micros.Duration(value);
                Native.rtk_view_set_smoothing(Handle, smoothingUs);
            }
        }

        /// <summary>The bodies in the picture, in order.</summary>
        public ReadOnlySpan<Id> Bodies => bodies.List(Handle, ListBodies);

        /// <summary>
        /// What happened between the last two updates. At the first, every body has appeared.
        /// </summary>
        public ReadOnlySpan<ViewChange> Changes =>
            changes.Copy(Handle, Native.rtk_view_changes(Handle, out int count), count);

        /// <summary>Call it once for each picture, after running the timeline.</summary>
        /// <param name="fraction">From 0, the frame before the present, to 1, the present.</param>
        /// <param name="now">Any steady clock.</param>
        public void Update(Fix16 fraction, TimeSpan now) =>
            Native.rtk_view_update(Handle, fraction.Raw, Micros.Instant(now)).Check();

        /// <summary>Where to draw a body that is in the picture.</summary>
        public Pose3 GetPose(Id body) =>
            Native.rtk_view_get_pose(Handle, body.Value, out Pose3 pose).Then(pose);

        /// <summary>Where to draw a wheel of a vehicle. Its axle lies along its x.</summary>
        public Pose3 GetWheelPose(Id vehicle, int wheel) =>
            Native.rtk_view_get_wheel_pose(Handle, vehicle.Value, wheel, out Pose3 pose).Then(pose);

        /// <summary>Where to draw a body, or false if it is not in the picture.</summary>
        public bool TryGetPose(Id body, out Pose3 pose)
        {
            pose = Pose3.Identity;
            return Native.rtk_view_get_pose(Handle, body.Value, out pose).Unless(
                Status.UnknownBody);
        }
    }

    /// <summary>What happened to a body in the picture.</summary>
    [Flags]
    public enum ViewFlags
    {
        /// <summary>It is new.</summary>
        Appeared = 1,

        /// <summary>It is gone.</summary>
        Vanished = 2,

        /// <summary>Its id now names another body.</summary>
        Replaced = 4,

        /// <summary>A correction changed its pose.</summary>
        Corrected = 8,

        /// <summary>It snapped to a new place.</summary>
        Teleported = 16,

        /// <summary>A correction simulated it again instead of reusing it.</summary>
        Resimulated = 32,

        /// <summary>It became disabled, or appeared so. It stays in the view.</summary>
        Disabled = 64,

        /// <summary>It is no longer disabled.</summary>
        Enabled = 128,

        /// <summary>Its shapes, its mass or its type changed.</summary>
        Redefined = 256,
    }

    /// <summary>What happened to one body between two updates of a view.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ViewChange
    {
        /// <summary>The body.</summary>
        public readonly Id Body;

        /// <summary>What happened.</summary>
        public readonly ViewFlags Flags;

        private fixed uint reserved[3];
    }
}
