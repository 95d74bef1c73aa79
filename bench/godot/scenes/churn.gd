# In each frame, COUNT sprites are made and those of the frame before are freed.
extends Node2D

var dot: Texture
var count: int
var wave = 0

func _process(_delta):
	wave += 1
	# Newest first: Godot renumbers every later sibling of a node that goes, which with queue_free
	# would be most of the frame.
	for i in range(get_child_count() - 1, -1, -1): get_child(i).free()
	for i in count:
		var sprite = Sprite.new()
		sprite.texture = dot
		sprite.centered = false
		sprite.position = Vector2((i * 37 + wave) % 632, i * 91 % 352)
		add_child(sprite)
