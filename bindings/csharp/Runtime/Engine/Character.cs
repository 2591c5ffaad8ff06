using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// An upright capsule that walks, climbs steps, jumps and rides what it stands on. Members
    /// throw a <see cref="RetickException"/> if it does not exist.
    /// </summary>
    public readonly struct Character
    {
        /// <summary>The dynamic body that it steers. Destroy that to remove it.</summary>
        public readonly Body Body;

        internal Character(Body body)
        {
            Body = body;
        }

        /// <summary>Whether the body exists and is a character.</summary>
        public bool Exists => Native.rtk_character_exists(Body.Handle, Id) != 0;

        /// <summary>How it walks.</summary>
        public CharacterSettings Settings =>
            Native.rtk_character_get_settings(Body.Handle, Id, out CharacterSettings found)
                .Then(found);

        /// <summary>What it stood on when the last step began.</summary>
        public CharacterState State =>
            Native.rtk_character_get_state(Body.Handle, Id, out CharacterState state).Then(state);

        private ulong Id => Body.Id.Value;

        /// <summary>Changes how it walks.</summary>
        public void SetSettings(CharacterSettings settings) =>
            Native.rtk_character_set_settings(Body.Handle, Id, ref settings).Check();

        /// <summary>
        /// Sets the velocity over the ground that it tries to keep. The part along its up is
        /// ignored.
        /// </summary>
        public void Walk(Vec3 velocity) =>
            Native.rtk_character_walk(Body.Handle, Id, velocity).Check();

        /// <summary>
        /// Makes it leave the ground in the next step, if it is on the ground then.
        /// </summary>
        public void Jump(Fix16 speed) =>
            Native.rtk_character_jump(Body.Handle, Id, speed.Raw).Check();

        /// <summary>Adds to its velocity, and takes its control away for a time.</summary>
        public void Knock(Vec3 velocity, Fix16 seconds) =>
            Native.rtk_character_knock(Body.Handle, Id, velocity, seconds.Raw).Check();

        /// <summary>Stands it along a direction, against which gravity then pulls it.</summary>
        public void SetUp(Vec3 up) => Native.rtk_character_set_up(Body.Handle, Id, up).Check();

        /// <summary>Crouches or stands, or gives false if there is no headroom.</summary>
        public bool TrySetHeight(Fix16 height) =>
            Native.rtk_character_set_height(Body.Handle, Id, height.Raw).Unless(Status.NoHeadroom);
    }

    /// <summary>How a character walks.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CharacterSettings
    {
        /// <summary>The steepest that it walks up, in radians; up to 80 degrees (45).</summary>
        public Fix16 MaxSlope;

        /// <summary>That it climbs, and follows downward; 0 to 10 m (0.35).</summary>
        public Fix16 StepHeight;

        /// <summary>On the ground, 0 to 1,000 m/s² (40).</summary>
        public Fix16 Acceleration;

        /// <summary>Off the ground, 0 to 1,000 m/s² (8).</summary>
        public Fix16 AirAcceleration;

        /// <summary>On ground of less friction it accelerates less, in proportion (0).</summary>
        public Fix16 FullGrip;

        private uint unused;

        private Room3 reserved;
    }

    /// <summary>A character to create. Start from <see cref="Default"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CharacterDef
    {
        /// <summary>Dynamic, with its spin locked. The pose is the capsule's centre.</summary>
        public BodyDef Body;

        /// <summary>A solid, centred capsule without friction.</summary>
        public ShapeDef Shape;

        /// <summary>How it walks.</summary>
        public CharacterSettings Settings;

        private Room2 reserved;

        /// <summary>80 kg, 1.8 m tall and 0.3 m in radius.</summary>
        public static CharacterDef Default => Native.rtk_character_defaults();
    }

    /// <summary>What is under a character.</summary>
    public enum Footing
    {
        /// <summary>Nothing.</summary>
        Air,

        /// <summary>Something that it can walk on.</summary>
        Ground,

        /// <summary>A slope that it slides down.</summary>
        Steep,
    }

    /// <summary>What a character stood on when the last step began.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CharacterState
    {
        /// <summary>Whether it stood at all.</summary>
        public readonly Footing Footing;

        /// <summary>The index of the shape under it.</summary>
        public readonly int GroundShape;

        /// <summary>The body under it.</summary>
        public readonly Id Ground;

        /// <summary>Out of the ground.</summary>
        public readonly Vec3 GroundNormal;

        /// <summary>Under its feet; in the air, that of the ground that it left.</summary>
        public readonly Vec3 GroundVelocity;

        /// <summary>About its up: add it to a heading that should turn with the ground.</summary>
        public readonly Fix16 GroundSpin;

        /// <summary>As last set.</summary>
        public readonly Vec3 Walk;

        /// <summary>The direction along which it stands.</summary>
        public readonly Vec3 Up;

        /// <summary>Until it has control again.</summary>
        public readonly int KnockedFrames;

        private Room2 reserved;
    }
}
