// As much of Unity as the binding and its manual name, so that their code can be compiled.
#pragma warning disable 1591
namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public float this[int index] => new[] { x, y, z }[index];
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w)
        {
            this.x = x;
            this.y = y;
            this.z = z;
            this.w = w;
        }

        public float this[int index] => new[] { x, y, z, w }[index];
    }

    public class Transform
    {
        public Vector3 position { get; set; }

        public Quaternion rotation { get; set; }
    }
}
