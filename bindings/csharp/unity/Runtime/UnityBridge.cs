using UnityEngine;

namespace Arcshot
{
    /// <summary>Unity's vectors and colliders, for arcshot.</summary>
    public static class UnityBridge
    {
        /// <summary>As arcshot's vector.</summary>
        public static Vec3 ToVec3(this Vector3 vector) => new Vec3(vector.x, vector.y, vector.z);

        /// <summary>As Unity's vector.</summary>
        public static Vector3 ToVector3(this Vec3 vector) => new Vector3((float)vector.X, (float)vector.Y, (float)vector.Z);

        /// <summary>
        /// The scene's colliders, less triggers, as a world for the main thread. A hit's id is the collider's layer.
        /// </summary>
        public static World PhysicsWorld(int layerMask = Physics.DefaultRaycastLayers) =>
            new World((in Vec3 from, in Vec3 to, double radius, out Hit hit) =>
            {
                const QueryTriggerInteraction NoTriggers = QueryTriggerInteraction.Ignore;
                float length = (float)(to - from).Length;
                Vector3 origin = from.ToVector3(), direction = ((to - from) * (1 / (to - from).Length)).ToVector3();
                bool hits = radius > 0
                    ? Physics.SphereCast(origin, (float)radius, direction, out var found, length, layerMask, NoTriggers)
                    : Physics.Raycast(origin, direction, out found, length, layerMask, NoTriggers);
                hit = hits ? new Hit(found.distance / length, found.normal.ToVec3(), found.collider.gameObject.layer) : default;
                return hits;
            });
    }
}
