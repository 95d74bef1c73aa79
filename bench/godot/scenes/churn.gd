# In each frame, COUNT sprites are made and those of the frame before are freed.
extends Node2D

var dot: Texture
var count: int
var wave = 0

func _process(_delta):
	wave += 1
	for child in get_children(): child.queue_free()
	for i in count:
		var sprite = Sprite.new()
		sprite.texture = dot
		sprite.centered = false
		sprite.position = Vector2((i * 37 + wave) % 632, i * 91 % 352)
		add_child(sprite)
