extends Monster
## The dungeon's boss. It stops, shows a ring, and slams whoever has not dashed out of it.

const SLAM_RADIUS := 150.0
const SLAM_DAMAGE := 30
const SLAM_EVERY := 4.0
const WIND_UP := 1.0

var _until_slam := SLAM_EVERY


func _physics_process(delta: float) -> void:
	if _until_slam > WIND_UP:
		super(delta)
		if nearest_prey() != null:
			_until_slam -= delta
		if _until_slam <= WIND_UP:
			velocity = Vector2.ZERO
			sync.play("wind_up", {"radius": SLAM_RADIUS, "time": WIND_UP})
		return
	_until_slam -= delta
	if _until_slam <= 0.0:
		_until_slam = SLAM_EVERY
		_slam()


func _slam() -> void:
	for player in heroes_within(SLAM_RADIUS, global_position):
		player.push(global_position.direction_to((player.body as Node2D).global_position) * 700.0)
		player.hurt(SLAM_DAMAGE, self)
