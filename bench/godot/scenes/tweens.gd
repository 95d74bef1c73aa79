# Sprites that each swing to and fro for ever, by tweens of different lengths.
extends Node2D

class Swinger extends Sprite:
	var seconds: float
	var tween = Tween.new()
	func _ready():
		add_child(tween)
		var home = position
		while true:
			for goal in [home + Vector2(40, 0), home]:
				tween.interpolate_property(self, "position", position, goal, seconds,
						Tween.TRANS_QUAD, Tween.EASE_IN_OUT)
				tween.start()
				yield(tween, "tween_all_completed")

var dot: Texture
var count: int

func _ready():
	for i in count:
		var swinger = Swinger.new()
		swinger.texture = dot
		swinger.centered = false
		swinger.position = Vector2(i * 37 % 592, i * 91 % 352)
		swinger.seconds = 0.5 + i % 60 / 60.0
		add_child(swinger)
