// Each call, against a closed form.
using System;
using System.Linq;

namespace Arcshot.Tests
{
    internal static partial class Program
    {
        private static readonly Solver Beam = new(new Settings { Weapon = { InitSpeed = 20 }, Environment = { Gravity = 0 } });

        private static void TestSettings()
        {
            static double HeightAfterOneSecond(Settings settings, params DragPoint[] curve) =>
                new Solver(settings, curve).Fly(new((0, 0, 0), (0, 0, 10))).At(1).Value.Position.Z;
            var settings = new Settings { Environment = { Gravity = 10 }, Forces = { SteadyAcceleration = (0, 0, 4), Motor = { Thrust = 2 } } };
            Near(HeightAfterOneSecond(settings), 8);
            (settings.Integrator, settings.Rule) = (Integrator.StepRule, new StepRule { Step = 0.5 });
            Near(HeightAfterOneSecond(settings), 7);
            Near(HeightAfterOneSecond(Beam.Settings, new DragPoint(0, 0.1)), 10 * Math.Log(2));
            Near(HeightAfterOneSecond(new Settings("unity") { Engine = { Step = 0.5, Damping = 1 } }), 3.75);
            Check(Settings.EngineNames.Contains("godot") && new Settings("godot").Engine.Name == "godot");
            Check(new SolverEnvironment("screen").Axes.Is2D);
            Near(Axes.FromUp((0, 0, 5)).Turned(90 * Degree).Direction(60 * Degree, 0).X, 0.5);
        }

        private static void TestAims()
        {
            Near(Lobber.Aim(At20).Value.Elevation, 15 * Degree);
            foreach (var shot in new[]
            {
                Lobber.AimForTime(At20, 2), Lobber.AimForApex(At20, 5), Lobber.AimAtElevation(At20, 45 * Degree),
                Lobber.AimForDescent(At20, 45 * Degree), Lobber.AimWithLeastSpeed(At20),
            })
            {
                Near(shot.Value.Speed, Math.Sqrt(200));
            }
            Check(Lobber.Aim(new AimRequest { To = At20.To, TargetLifetime = 1 }).Status == Status.OutOfRange);
            Near(Lobber.GreatestRange(new ReachRequest { Heading = 90 * Degree }).Value.Position.X, 40);
            Near(Lobber.GreatestHeight().Value.Distance, 20);
            Near(Lobber.ClosestShot(new((0, 0, 0), (0, 50, 0))).Value.Shortfall, 10);
            var limited = Lobber.Aim(At20, new Mount { Highest = 10 * Degree });
            Check(limited.Status == Status.OutsideLimits);
            Near(limited.Partial.HullElevation, 15 * Degree);
            Near(Lobber.Aim(At20, new Mount { ElevationRate = 5 * Degree }).Value.Delay, 3);
            Near(Lobber.AimAtPath(default, _ => (-20, 0, 0)).Value.Traverse, -90 * Degree);

            var answers = new Answer[3];
            Lobber.AimBatch(new[] { At20, new AimRequest { To = (99, 0, 0) }, new AimRequest { Delay = -1 } }, answers);
            Check(answers[0].Ok && answers[1].Status == Status.OutOfRange && answers[2].Message.Contains("delay"));
            var salvo = new SalvoShot[] { new(Beam, At20), new(Lobber, new AimRequest { To = At20.To, Arc = Arc.High }) };
            Near(Solver.PlanSalvo(salvo).Value, 4 * Math.Sin(75 * Degree));
            Near(salvo[0].Request.Delay, (4 * Math.Sin(75 * Degree)) - 1);
        }

        private static void TestObstacles()
        {
            using var world = new World(boxes: new BoxShape[] { new((0, 10, 0), (5, 0.1, 3)) });
            Check(Lobber.Aim(At20, world, out var obstacle).Status == Status.Blocked && obstacle.Hit.Part == WorldPart.Box);
            Check(Lobber.Aim(At20, new Mount(), world, out _).Status == Status.Blocked);
            Near(Lobber.AimClear(At20, world, out _).Value.Elevation, 75 * Degree);
            Near(Lobber.ThrowOver(At20, world, out _).Value.Speed, Math.Sqrt(200));
            world.SetShapes(spheres: new SphereShape[] { new((0, 10, 5), 1) });
            Check(Lobber.Fly(Lob).CheckPath(world, 2, out _).Status == Status.Blocked);
            Near(world.CastThrough((0, 0, 5), (0, 10, 5), (0, 0, 1), 1).Value.Fraction, 0.8);
        }

        private static void TestFlights()
        {
            var flight = Lobber.Fly(Lob);
            Near(flight.Apex().Value.Position.Z, 5);
            Near(flight.Landing(-15).Value.Time, 3);
            Near(flight.ClosestApproach(new((0, 10, 7))).Value.Distance, 2);
            using var map = new Heightmap(new float[4], new HeightmapLayout { Columns = 2, Rows = 2, CellSize = 99, West = -9, Offset = -15 });
            Near(map.GroundAt((1, 2, 3)).Value.Height, -15);
            Near(flight.Clearance(map, 2).Value.Height, 15);
            Near(flight.FirstImpact(new World(heightmaps: new[] { map })).Value.Position.Y, 30);

            var points = new Vec3[5];
            Check(flight.Preview(Floor, points).Value.End.Value.Hit.Id == 77);
            Near(points[2].Z, 5);
            Check(flight.Preview(new World(), points).Value.End == null);
            var cut = flight.Preview(2, points, Spacing.EvenInTime(0.25));
            Check(cut.Status == Status.BufferTooSmall && cut.Partial.Count == 5 && cut.Partial.PointsNeeded == 9);

            var rule = new Bouncing { Friction = 0, MostBounces = 1 };
            double rise = 0;
            Near(flight.Bounce(Floor, rule, onBounce: (in Impact _, in Vec3 after) => rise += after.Z).Value.Position.Y, 30);
            Near(rise, rule.Rebound((0, 0, -10), (0, 0, 1)).Z);
            Near(flight.Preview(Floor, rule, points, bySurface: (in Impact _, ref Bouncing here) => here.Restitution = 1).Value.End.Position.Y, 40);
        }

        private static void TestSpread()
        {
            var spread = new Spread { Horizontal = 0.01, Vertical = 0.01 };  // 0.2 m at the target
            var shot = Beam.Aim(At20).Value;
            double share = 1 - Math.Exp(-0.5);
            Near(Beam.HitChance(At20, shot, spread, Target.Disc(At20.To, 0.2)).Value, share);
            using var cover = new World(boxes: new BoxShape[] { new((5, 10, 0), (5, 0.1, 5)) });
            Check(Math.Abs(Beam.HitChance(At20, shot, spread, Target.Box(new(At20.To, (9, 1, 9))), cover).Value - 0.5) < 0.01);
            Near(Beam.BeatenZone(At20, shot, spread, share, facesShot: true).Value.MajorRadius, 0.2);
            var beside = Beam.NearMiss(At20, 0.5, mount: new Mount { Pivot = (0, 0, 1) }).Value;
            Near(beside.Shot.AimPoint.X, 0.5);
            Near(At20.LaunchOf(beside).From.Z, 1);
            Check(Beam.DrawShot(Lob, spread, 7) == Beam.DrawShot(Lob, spread, 7) && Beam.DrawShot(Lob, spread, 7).Velocity != Lob.Velocity);
            Near(Beam.DrawShot(Lob, spread, (0.5, 0.5, 0.5)).Velocity.Length, Math.Sqrt(200));
        }

        private static void TestThePool()
        {
            using var pool = new ProjectilePool(2);
            using var type = new ProjectileType(Beam, turnRate: 1);
            using var pane = new World(boxes: new BoxShape[] { new((0, 10, 0), (1, 0.05, 1)) });
            var id = pool.Spawn(type, new((0, 0, 0), (0, 100, 0)), 5, age: 0.01).Value;
            pool.Spawn(type, Lob, 6, lifetime: 0.25);
            Check(pool.Spawn(type, Lob).Status == Status.OutOfRange && pool.CatchUp(id, 1).Ok);
            long expired = 0;
            pool.Advance(0.5, pane, null, (in ProjectileHit hit) =>
            {
                Check(hit.Id == id && hit.Data == 5 && !hit.IsMoving);
                Near(pool.Thickness(1).Value, 0.1);
                return pool.RicochetOrPenetrate(new SurfaceMaterial { Resistance = 400 });
            }, (in Expiry end) => expired = end.Outcome.Ok ? end.Round.Data : -1);
            Check(expired == 6 && pool.Count == 1);
            Check(pool.TryFind(id, out var round) && Math.Abs(round.Velocity.Y - 60) < 0.5);
            var passes = new NearPass[2];
            Check(pool.NearPasses((1, 20, 0), 2, passes) == 1 && passes[0].IsClosest);

            Check(pool.SetTarget(id, new Vec3(1e6, 0, 0)) && pool.Advance(0.5).Ok && pool.TryFind(id, out round));
            Check(Math.Abs(Math.Atan2(round.Velocity.X, round.Velocity.Y) - 0.5) < 0.03);
            Check(pool.Remove(id) && !pool.Remove(id));
        }
    }
}
