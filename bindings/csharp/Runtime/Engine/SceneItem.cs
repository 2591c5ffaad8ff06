using System;
using System.Collections.Generic;
using Retick.Interop;

namespace Retick
{
    /// <summary>What a line of a scene describes.</summary>
    public enum SceneItemKind
    {
        /// <summary>The settings.</summary>
        World,

        /// <summary>A body and its first shape.</summary>
        Body,

        /// <summary>A further shape of the body above it.</summary>
        Shape,

        /// <summary>A joint.</summary>
        Joint,

        /// <summary>A pose for the game, such as a spawn point. It is in no world.</summary>
        Marker,

        /// <summary>The humanoid. Its id is that of its root.</summary>
        Ragdoll,

        /// <summary>An axis of the general joint above it, whose id it has.</summary>
        Axis,

        /// <summary>A wheel of the vehicle above it, whose id it has.</summary>
        Wheel,

        /// <summary>A pair of materials, or of bodies that ignore each other.</summary>
        Rule,
    }

    /// <summary>One line of a scene.</summary>
    public sealed class SceneItem
    {
        private readonly Scene scene;
        private readonly IntPtr address;
        private readonly SceneItemData data;

        internal SceneItem(Scene scene, IntPtr address)
        {
            this.scene = scene;
            this.address = address;
            data = Bytes.At<SceneItemData>(address);
            Name = Bytes.Text(data.Name);
            var properties = new Dictionary<string, string>(StringComparer.OrdinalIgnoreCase);
            foreach (SceneProperty property in
                Bytes.At<SceneProperty>(data.Properties, data.PropertyCount))
            {
                properties[Bytes.Text(property.Key)] = Bytes.Text(property.Value);
            }
            Properties = properties;
        }

        /// <summary>What it describes.</summary>
        public SceneItemKind Kind => data.Kind;

        /// <summary>Empty if it has none.</summary>
        public string Name { get; }

        /// <summary>In the text, from 1.</summary>
        public int Line => data.Line;

        /// <summary>Of the body or joint in a new world.</summary>
        public Id Id => data.Id;

        /// <summary>A shape's index on its body.</summary>
        public int Shape => data.Shape;

        /// <summary>Of a body or a marker in the world, or of a shape on its body.</summary>
        public Pose3 Pose => data.Pose;

        /// <summary>The seat that steers this body, or <see cref="Seat.None"/>.</summary>
        public int Player => data.Player;

        /// <summary>A player's force, in newtons.</summary>
        public Wide Drive => data.Drive;

        /// <summary>The game's own keys, which have a dot in them, such as "game.color".</summary>
        public IReadOnlyDictionary<string, string> Properties { get; }

        /// <summary>Reads a property as 1 to 16 numbers. False if the item lacks it.</summary>
        /// <exception cref="RetickException">It is not exactly that many numbers.</exception>
        public bool TryGetNumbers(string key, Span<Fix16> values)
        {
            Error error = default(Error);
            byte[] utf8 = Bytes.Utf8(key, nameof(key));
            Status status = Native.rtk_scene_numbers(
                scene.Handle, address, utf8, ref values.Start(), values.Length, ref error);
            if (status != Status.NotFound)
            {
                error.Check(status);
            }
            return status == Status.Ok;
        }
    }
}
