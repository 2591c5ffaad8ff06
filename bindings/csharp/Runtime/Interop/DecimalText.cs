using System;

namespace Retick.Interop
{
    /// <summary>Exact conversion between decimal text and fixed point.</summary>
    internal unsafe partial struct DecimalText
    {
        public static string Print(long raw, int fractionBits)
        {
            DecimalText printed = Native.rtk_decimal_print(raw, fractionBits);
            return Bytes.Text(printed.Text);
        }

        public static long Parse(string text, int fractionBits)
        {
            byte[] utf8 = Bytes.Utf8(text, nameof(text));
            var length = (IntPtr)(utf8.Length - 1);
            Native.rtk_decimal_parse(ref utf8[0], length, fractionBits, out long raw).Check();
            return raw;
        }
    }
}
