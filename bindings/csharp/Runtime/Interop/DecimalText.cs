using System;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    /// <summary>Exact conversion between decimal text and fixed point.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct DecimalText
    {
        private fixed byte text[32];

        public static string Print(long raw, uint fractionBits)
        {
            DecimalText printed = Native.rtk_decimal_print(raw, fractionBits);
            return Bytes.Text(printed.text);
        }

        public static long Parse(string text, uint fractionBits)
        {
            byte[] utf8 = Bytes.Utf8(text, nameof(text));
            var length = (IntPtr)(utf8.Length - 1);
            Native.rtk_decimal_parse(ref utf8[0], length, fractionBits, out long raw).Check();
            return raw;
        }
    }
}
