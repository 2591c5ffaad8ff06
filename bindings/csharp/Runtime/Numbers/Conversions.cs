#if UNITY_5_3_OR_NEWER || GODOT
#if GODOT
using Godot;
#else
using UnityEngine;
#endif

namespace Retick
{
    /// <summary>To and from the game engine's floats. The axes stay as they are.</summary>
    public static class Conversions
    {
        /// <summary>The nearest vector, for drawing.</summary>
        public static Vector3 ToVector3(this Vec3 v) =>
            new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        /// <summary>The nearest quaternion, for drawing.</summary>
        public static Quaternion ToQuaternion(this Quat q) =>
            new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);

        /// <summary>The nearest vector. Send it as an input; never convert in a tick.</summary>
        public static Vec3 ToVec3(this Vector3 v) =>
            new Vec3((Fix16)v[0], (Fix16)v[1], (Fix16)v[2]);

        /// <summary>The nearest rotation. Send it as an input; never convert in a tick.</summary>
        public static Quat ToQuat(this Quaternion q) =>
            new Quat((Fix16)q[0], (Fix16)q[1], (Fix16)q[2], (Fix16)q[3]);
    }
}
#endif
