#include "convert.hpp"

using namespace arcshot;
using namespace arcshot::c;

namespace {

heightmap_layout layout_of(const arcshot_layout& l) {
  return {.columns = static_cast<std::size_t>(std::max(l.columns, 0)),
          .rows = static_cast<std::size_t>(std::max(l.rows, 0)),
          .cell_size = l.cell_size,
          .west = l.west,
          .south = l.south,
          .diagonal = l.splits_from_south_west != 0 ? diagonal::south_west_to_north_east
                                                    : diagonal::north_west_to_south_east,
          .north_row_first = l.north_row_first != 0,
          .scale = l.scale,
          .offset = l.offset,
          .no_data = l.has_no_data != 0 ? std::optional{l.no_data} : std::nullopt,
          .row_spacing = l.row_spacing,
          .row_stride = static_cast<std::size_t>(l.row_stride),
          .axes = from_c(l.axes)};
}

plane<> plane_of(const arcshot_plane& p) {
  const vec3<double> normal = from_c(p.normal);
  return {from_c(p.point), normal == vec3<double>{} ? plane<>{}.normal : normal};
}

auto cast_of(arcshot_cast cast, void* context) {
  return [=](const vec3<double>& from, const vec3<double>& to, double radius) -> std::optional<runtime_hit> {
    const arcshot_vec3 start = to_c(from), end = to_c(to);
    arcshot_hit found{};
    const int32_t answer = callback_scope::call(cast, context, &start, &end, radius, &found);
    if (answer == 0) return std::nullopt;
    if (answer < 0) return runtime_hit{-1, {}};  // The library ends a flight at a hit that makes no sense.
    return runtime_hit{found.fraction, from_c(found.normal), found.id};
  };
}

arcshot_status store_world(const arcshot_world_parts* parts, std::uint32_t& id) {
  ARCSHOT_NEED(parts);
  ARCSHOT_NEED_ARRAY(parts->planes, parts->plane_count);
  ARCSHOT_NEED_ARRAY(parts->spheres, parts->sphere_count);
  ARCSHOT_NEED_ARRAY(parts->boxes, parts->box_count);
  ARCSHOT_NEED_ARRAY(parts->heightmaps, parts->heightmap_count);
  return allocating([&] {
    auto stored = std::make_shared<stored_world>();
    runtime_world& scene = stored->scene;
    for (const auto& each : span_of(parts->planes, parts->plane_count))
      scene.planes.push_back(plane_of(each));
    for (const auto& each : span_of(parts->spheres, parts->sphere_count))
      scene.spheres.push_back({from_c(each.centre), each.radius});
    for (const auto& each : span_of(parts->boxes, parts->box_count)) scene.boxes.push_back(from_c(each));
    for (const arcshot_heightmap heightmap : span_of(parts->heightmaps, parts->heightmap_count)) {
      ARCSHOT_HOLD(map, stored_map, heightmap);
      stored->maps.push_back(map);
      scene.heightmaps.push_back(map->view);
    }
    if (parts->cast != nullptr) scene.cast = cast_of(parts->cast, parts->context);
    return store(std::move(stored), id);
  });
}

}  // namespace

arcshot_layout arcshot_default_layout() {
  const heightmap_layout usual;
  arcshot_layout layout{};
  layout.cell_size = usual.cell_size;
  layout.scale = usual.scale;
  layout.axes = to_c(usual.axes);
  return layout;
}

arcshot_status arcshot_heightmap_create(const float* samples, int32_t count, const arcshot_layout* layout,
                                        arcshot_heightmap* map) {
  ARCSHOT_NEED(map);
  map->id = 0;
  ARCSHOT_NEED_ARRAY(samples, count);
  ARCSHOT_NEED(layout);
  if (layout->row_stride < 0) return refuse("layout.row_stride must not be negative.");
  return allocating([&] {
    auto stored = std::make_shared<stored_map>(span_of(samples, count), layout_of(*layout));
    return stored->view.fault() != nullptr ? refuse(stored->view.fault()) : store(std::move(stored), map->id);
  });
}

arcshot_status arcshot_heightmap_destroy(arcshot_heightmap map) { return destroy<stored_map>(map.id); }

arcshot_status arcshot_heightmap_ground(arcshot_heightmap map, const arcshot_vec3* point,
                                        arcshot_ground* ground) {
  ARCSHOT_NEED(ground);
  ARCSHOT_NEED(point);
  ARCSHOT_FIND(stored, stored_map, map);
  const axes& frame = stored->view.layout().axes;
  const vec3<double> local = frame.to_local(from_c(*point));
  const result<double> height = stored->view.height(local.x, local.y);
  if (height)
    *ground = {to_c(frame.from_local({local.x, local.y, *height})),
               to_c(*stored->view.normal(local.x, local.y)), *height};
  return report(height);
}

arcshot_status arcshot_world_create(const arcshot_world_parts* parts, arcshot_world* world) {
  ARCSHOT_NEED(world);
  world->id = 0;
  return store_world(parts, world->id);
}

arcshot_status arcshot_world_set(arcshot_world world, const arcshot_world_parts* parts) {
  ARCSHOT_FIND(former, stored_world, world);
  return store_world(parts, world.id);
}

arcshot_status arcshot_world_destroy(arcshot_world world) { return destroy<stored_world>(world.id); }

arcshot_status arcshot_world_cast(arcshot_world world, const arcshot_vec3* from, const arcshot_vec3* to,
                                  double radius, const arcshot_vec3* up, arcshot_hit* hit) {
  ARCSHOT_NEED(hit);
  ARCSHOT_NEED(from);
  ARCSHOT_NEED(to);
  ARCSHOT_HOLD(stored, stored_world, world);
  const callback_scope scope;
  return deliver(scope.unless_aborted(cast_through(stored->scene, from_c(*from), from_c(*to), radius,
                                                   up != nullptr ? from_c(*up) : axes{}.up)),
                 hit);
}

arcshot_cast_options arcshot_default_cast_options() { return to_c(cast_options{}); }
