using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Arcshot.Tests
{
    /// <summary>Runs each method whose name starts with Test. The arguments are two files that tests read.</summary>
    internal static partial class Program
    {
        private const double Degree = Math.PI / 180;

        /// <summary>20 m/s in a vacuum, with a gravity of 10: it reaches 40 m.</summary>
        private static readonly Solver Lobber = new(new Settings { Weapon = { InitSpeed = 20 }, Environment = { Gravity = 10 } });
        /// <summary>It tops out at 5 m, and lands 20 m north after 2 s.</summary>
        private static readonly Launch Lob = new((0, 0, 0), (0, 10, 10));
        private static readonly AimRequest At20 = new((0, 0, 0), (0, 20, 0));
        private static readonly World Floor = new(CastAtFloor);

        private static string[] s_files;
        private static int s_failures;

        private static int Main(string[] files)
        {
            s_files = files;
            var tests = typeof(Program).GetMethods(BindingFlags.Static | BindingFlags.NonPublic)
                .Where(method => method.Name.StartsWith("Test", StringComparison.Ordinal)).ToList();
            tests.ForEach(test => test.Invoke(null, null));
            Console.WriteLine($"{tests.Count} tests, {s_failures} failures");
            return s_failures == 0 ? 0 : 1;
        }

        private static bool CastAtFloor(in Vec3 from, in Vec3 to, double radius, out Hit hit)
        {
            hit = new Hit((from.Z - radius) / (from.Z - to.Z), (0, 0, 1), 77);
            return from.Z >= radius && to.Z < radius;
        }

        private static void Check(bool holds, string what = "", [CallerMemberName] string test = "", [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                ++s_failures;
                Console.WriteLine($"{test}, line {line}: {what}");
            }
        }

        private static void Near(double value, double expected, [CallerMemberName] string test = "", [CallerLineNumber] int line = 0) =>
            Check(Math.Abs(value - expected) < 0.005, $"{value} is not {expected}", test, line);

        private static void Throws<T>(string words, Action call, [CallerMemberName] string test = "", [CallerLineNumber] int line = 0)
            where T : Exception
        {
            try
            {
                call();
                Check(false, "nothing was thrown", test, line);
            }
            catch (T thrown)
            {
                Check(thrown.Message.Contains(words, StringComparison.Ordinal), thrown.Message, test, line);
            }
        }
    }
}
