using System;
using System.Diagnostics;
using System.IO;
using System.Text.RegularExpressions;

namespace Retick.Tests
{
    /// <summary>Another program. The tests run from the root of the source tree.</summary>
    internal sealed class Tool : IDisposable
    {
        public const string Retick = "build/tools/retick";
        public const string Scratch = "build/csharp";

        private readonly Process process;

        public Tool(string program, string arguments)
        {
            process = Process.Start(new ProcessStartInfo(program, arguments)
            {
                UseShellExecute = false,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            });
        }

        public StreamReader Output => process.StandardOutput;

        public StreamReader Log => process.StandardError;

        public static string Run(string program, string arguments)
        {
            using (var tool = new Tool(program, arguments))
            {
                return tool.Finish();
            }
        }

        /// <summary>The first hash in the command's JSON.</summary>
        public static ulong HashIn(string json) =>
            Convert.ToUInt64(Regex.Match(json, "\"([0-9a-f]{16})\"").Groups[1].Value, 16);

        /// <summary>Waits for it to succeed, and returns what it printed.</summary>
        public string Finish()
        {
            var log = Log.ReadToEndAsync();
            var output = process.StandardOutput.ReadToEndAsync();
            Assert.True(process.WaitForExit(60000), "the program ends within a minute");
            Assert.True(
                process.ExitCode == 0, $"the program succeeds:\n{output.Result}{log.Result}");
            return output.Result;
        }

        public void Dispose()
        {
            if (!process.HasExited)
            {
                process.Kill();
            }
            process.Dispose();
        }
    }
}
