// The members of Unity that the package uses, with the signatures that Unity documents, in a scene that has only a
// floor. It shows that the package compiles and that its arithmetic is right; it is no test of Unity.
using System;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public class Transform
    {
        public Vector3 position, up, forward = new(0, 0, 1);
    }

    public class GameObject
    {
        public readonly Transform transform = new();
        public int layer;

        public void SetActive(bool value) { }
    }

    public class Collider
    {
        public readonly GameObject gameObject = new();
    }

    public class MonoBehaviour
    {
        public readonly Transform transform = new();

        public static T Instantiate<T>(T original, Transform parent) => original;
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public struct RaycastHit
    {
        public float distance;
        public Vector3 normal;
        public Collider collider;
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;
    }

    public static class Physics
    {
        public const int DefaultRaycastLayers = -5;

        public static Vector3 gravity => new(0, -9.81f, 0);

        public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo, float maxDistance,
            int layerMask, QueryTriggerInteraction queryTriggerInteraction) =>
            SphereCast(origin, 0, direction, out hitInfo, maxDistance, layerMask, queryTriggerInteraction);

        public static bool SphereCast(Vector3 origin, float radius, Vector3 direction, out RaycastHit hitInfo,
            float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            hitInfo = new RaycastHit { distance = (radius - origin.y) / direction.y, normal = new(0, 1, 0), collider = new() };
            return origin.y > radius && hitInfo.distance >= 0 && hitInfo.distance <= maxDistance;
        }
    }
}
