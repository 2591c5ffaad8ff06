using Retick.Interop;

namespace Retick
{
    /// <summary>Where two runs first differ. A text is empty if the data does not tell.</summary>
    public sealed class Mismatch
    {
        private readonly string message;

        private unsafe Mismatch(MismatchData data)
        {
            Frame = data.Frame;
            Body = data.Body;
            Path = Bytes.Text(data.Field.Path);
            A = Bytes.Text(data.Field.A);
            B = Bytes.Text(data.Field.B);
            message = Bytes.Text(data.Message);
        }

        /// <summary>The frame.</summary>
        public long Frame { get; }

        /// <summary>The body or joint, or none if the difference is elsewhere.</summary>
        public Id Body { get; }

        /// <summary>Such as "motion.center.y" or "state.scores[1]".</summary>
        public string Path { get; }

        /// <summary>The value in one run.</summary>
        public string A { get; }

        /// <summary>The value in the other.</summary>
        public string B { get; }

        /// <summary>All of that as a sentence.</summary>
        public override string ToString() => message;

        internal static Mismatch From(MismatchData data) => data.Found ? new Mismatch(data) : null;
    }
}
