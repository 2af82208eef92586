using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Arcshot.Tests
{
    internal static partial class Program
    {
        private static void TestTheReadme()
        {
            var (screen, printed) = (Console.Out, new StringWriter());
            Console.SetOut(printed);
            Readme.Run();
            Console.SetOut(screen);
            Check(printed.ToString().Contains("hits after 6.6 s"), printed.ToString());
        }

        private static void TestTheProblems()
        {
            var lines = File.ReadAllLines(s_files[0]).Skip(1).ToList();
            Check(lines.Count == 2000);
            foreach (string line in lines)
            {
                double[] cells = line.Split(',', StringSplitOptions.RemoveEmptyEntries).Skip(1)
                    .Select(cell => double.Parse(cell, CultureInfo.InvariantCulture)).ToArray();
                Vec3 VectorAt(int first) => (cells[first], cells[first + 1], cells[first + 2]);
                using var gun = new Solver(new Settings
                {
                    Weapon = { InitSpeed = cells[0], AirFriction = cells[1], LinearDrag = cells[2], MaxFlightTime = cells[4] },
                    Environment = { Gravity = cells[3], Wind = VectorAt(5) },
                });
                var request = new AimRequest
                {
                    ShooterVelocity = VectorAt(8),
                    To = VectorAt(11),
                    TargetVelocity = VectorAt(14),
                    TargetAcceleration = VectorAt(17),
                };
                var all = gun.AimAll(request).Partial;
                Check(all.Count == cells[20] && gun.Aim(request).Ok == (all.Count > 0), line);
                for (int i = 0; i < all.Count; ++i)
                {
                    double time = cells[21 + (4 * i)];
                    Check(Math.Abs(all[i].Time - time) < 1e-3 * (1 + time), line);
                    Check((all[i].Direction - VectorAt(22 + (4 * i))).Length < 1e-3, line);
                    request.Arc = (Arc)i;
                    Check(i > 1 || (gun.Aim(request).Value.Direction - VectorAt(22 + (4 * i))).Length < 1e-3, line);
                }
            }
        }

        private static void TestEveryStructHasTheSizeOfItsCStruct()
        {
            string[] handles = { "solver", "world", "heightmap", "pool", "projectiletype" };
            var structs = typeof(Solver).Assembly.GetTypes().Where(type => type.IsValueType).ToList();
            foreach (string[] cells in File.ReadAllLines(s_files[1]).Select(line => line.Split(' ')))
            {
                string name = cells[0]["arcshot_".Length..].Replace("_", "");
                string[] spellings = { name, $"{name}shape", $"{name}settings", $"aim{name}", $"solver{name}", $"surface{name}", $"heightmap{name}" };
                var type = spellings.Select(each => structs.Find(candidate => candidate.Name.Equals(each, StringComparison.OrdinalIgnoreCase)))
                    .FirstOrDefault(found => found != null);
                int size = handles.Contains(name) ? sizeof(int) : type == null ? 0 : Marshal.SizeOf(type);
                Check(size == int.Parse(cells[1], CultureInfo.InvariantCulture), $"{cells[0]} has {cells[1]} bytes, not {size}");
            }
        }

        private static void TestNativeCodeCallsOnlyMarkedStaticMethods()
        {
            var calls = typeof(Solver).Assembly.GetType("Arcshot.Callbacks").GetFields(BindingFlags.Static | BindingFlags.Public);
            Check(calls.Length > 0);
            foreach (var call in calls)
            {
                var method = call.DeclaringType.GetMethod($"On{call.Name}", BindingFlags.Static | BindingFlags.NonPublic);
                Check(method.GetCustomAttributes().Any(mark => mark.GetType().Name == "MonoPInvokeCallbackAttribute"), call.Name);
            }
        }

        private static void TestAFrameMakesNoGarbage()
        {
            using var pool = new ProjectilePool(10);
            using var type = new ProjectileType(Lobber);
            using var gun = new Solver(Lobber.Settings);
            var (points, rounds, requests, answers) = (new Vec3[16], new Projectile[10], new[] { At20 }, new Answer[1]);
            void Frame()
            {
                gun.Set(Lobber.Settings);
                var shot = gun.Aim(At20).Value;
                gun.Aim(new AimRequest((0, 0, 0), (0, 999, 0)));
                gun.AimBatch(requests, answers);
                gun.AimAtPath(At20, static time => (time, 20, 0), new Mount { BarrelLength = 1 });
                gun.AimClear(At20, Floor, out _, new CastOptions { Margin = 0.2 });
                gun.HitChance(At20, shot, new Spread { Vertical = 0.01 }, Target.Sphere(At20.To, 1));
                gun.Fly(Lob).Preview(Floor, points);
                gun.Fly(Lob).Bounce(Floor, new Bouncing { Fuse = 3 }, static (in Impact _, ref Bouncing rule) => rule.Friction = 0);
                pool.Spawn(type, gun.DrawShot(Lob, default, 1));
                pool.Advance(1, Floor, onHit: static (in ProjectileHit _) => HitResponse.Stop);
                pool.CopyTo(rounds);
            }
            long before = 0;
            for (int frame = 0; frame < 10; ++frame)
            {
                before = frame == 5 ? GC.GetAllocatedBytesForCurrentThread() : before;
                Frame();
            }
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Check(garbage == 0, $"{garbage} bytes");
        }

        private static void TestTheUnitySampleOnAStandIn()
        {
            var sample = new Samples.DottedTrajectory { dot = new(), marker = new(), speed = 9.81f };
            sample.transform.position = new(0, 4.905f, 0);
            foreach (string message in new[] { "Start", "Update", "OnDestroy" })
            {
                sample.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(sample, null);
            }
            // A fall of one second, less half a step since Unity moves by the new velocity.
            Near(sample.marker.transform.position.z, 9.81 * 0.99);
            Near(sample.marker.transform.up.y, 1);
        }
    }
}
