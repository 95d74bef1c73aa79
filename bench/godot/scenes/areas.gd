# Bouncing areas that are red while they touch another.  It prints how many touches began.
extends Node2D

class Mote extends Area2D:
	var velocity: Vector2
	var neighbours = 0
	func _ready():
		connect("area_entered", self, "on_touch")
		connect("area_exited", self, "on_touch_end")
	func _physics_process(delta):
		position += velocity * delta
		if position.x < 0 or position.x > 632: velocity.x = -velocity.x
		if position.y < 0 or position.y > 352: velocity.y = -velocity.y
	func on_touch(_other):
		get_parent().touch_count += 1
		neighbours += 1
		modulate = Color.red
	func on_touch_end(_other):
		neighbours -= 1
		if neighbours == 0: modulate = Color.white

var dot: Texture
var count: int
var touch_count = 0

func _ready():
	var box = RectangleShape2D.new()
	box.extents = Vector2(4, 4)
	for i in count:
		var sprite = Sprite.new()
		sprite.texture = dot
		sprite.centered = false
		var hitbox = CollisionShape2D.new()
		hitbox.shape = box
		hitbox.position = box.extents
		var mote = Mote.new()
		mote.position = Vector2(i * 37 % 632, i * 91 % 352)
		mote.velocity = Vector2(i % 200 - 100.5, i % 140 - 70.5)
		mote.add_child(sprite)
		mote.add_child(hitbox)
		add_child(mote)

func _exit_tree():
	print("touches=%d" % touch_count)
