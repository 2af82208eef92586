## Fires the shots of shots.cpp in Godot. Its arguments are the engine's name, the shots' file and the file to write.
extends SceneTree


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var fire := fire_2d if arguments[0] == "godot_2d" else fire_3d
	var ends := FileAccess.open(arguments[2], FileAccess.WRITE)
	for shot: Dictionary in JSON.parse_string(FileAccess.get_file_as_string(arguments[1])):
		Engine.physics_ticks_per_second = roundi(1.0 / shot.step)
		await process_frame
		await physics_frame
		var path: Array[Vector3] = await fire.call(shot)
		for point: Vector3 in path.slice(-2):
			ends.store_line("%f %f %f" % [point.x, point.y, point.z])
	ends.close()
	quit()


func fire_3d(shot: Dictionary) -> Array[Vector3]:
	var body := RigidBody3D.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), SphereShape3D.new())
	body.can_sleep = false
	body.linear_damp = shot.damping
	root.add_child(body)
	body.linear_velocity = vector(shot.velocity)
	var path: Array[Vector3] = [Vector3.ZERO]
	for tick: int in shot.ticks:
		# Until the first tick, `linear_velocity` reads as it was set, even if Jolt has capped it.
		var velocity := PhysicsServer3D.body_get_direct_state(body.get_rid()).linear_velocity
		body.apply_central_force(drag(shot, velocity))
		await physics_frame
		path.append(body.position)
	body.free()
	return path


func fire_2d(shot: Dictionary) -> Array[Vector3]:
	var body := RigidBody2D.new()
	body.shape_owner_add_shape(body.create_shape_owner(body), CircleShape2D.new())
	body.can_sleep = false
	body.linear_damp = shot.damping
	root.add_child(body)
	body.linear_velocity = flat(vector(shot.velocity))
	var path: Array[Vector3] = [Vector3.ZERO]
	for tick: int in shot.ticks:
		body.apply_central_force(flat(drag(shot, solid(body.linear_velocity))))
		await physics_frame
		path.append(solid(body.position))
	body.free()
	return path


func drag(shot: Dictionary, velocity: Vector3) -> Vector3:
	var through_air := velocity - vector(shot.wind)
	return through_air * -(shot.airFriction * through_air.length() + shot.linearDrag)


func vector(parts: Array) -> Vector3:
	return Vector3(parts[0], parts[1], parts[2])


func flat(point: Vector3) -> Vector2:
	return Vector2(point.x, point.y)


func solid(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0)
