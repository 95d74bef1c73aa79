# Sprites that bounce around the screen.
extends Node2D

class Stepper extends Sprite:
	var velocity: Vector2
	func _process(delta):
		position += velocity * delta
		if position.x < 0 or position.x > 632: velocity.x = -velocity.x
		if position.y < 0 or position.y > 352: velocity.y = -velocity.y

var dot: Texture
var count: int

func _ready():
	for i in count:
		var stepper = Stepper.new()
		stepper.texture = dot
		stepper.centered = false
		stepper.position = Vector2(i * 37 % 632, i * 91 % 352)
		stepper.velocity = Vector2(i % 200 - 100.5, i % 140 - 70.5)
		add_child(stepper)
