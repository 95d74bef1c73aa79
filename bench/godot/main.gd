# Runs a file of scenes/, each the twin of one in ../scenes, and prints its median frame:
#   SCENE=steppers COUNT=1000 FRAMES=60 [SCREENSHOT=/tmp/out.png] \
#     godot3-runner --path bench/godot --fixed-fps 60 --audio-driver Dummy
# With --fixed-fps a frame has one step of physics, and no sleep.
extends Node2D

var frames = int(OS.get_environment("FRAMES"))
var times = []

func _ready():
	var image = Image.new()
	image.load(ProjectSettings.globalize_path("res://").plus_file("../scenes/dot.png"))
	var dot = ImageTexture.new()
	dot.create_from_image(image, 0)
	var scene = load("res://scenes/%s.gd" % OS.get_environment("SCENE")).new()
	scene.dot = dot
	scene.count = int(OS.get_environment("COUNT"))
	add_child(scene)

func _process(_delta):
	times.append(OS.get_ticks_usec())
	if times.size() == frames + 1:
		print("median_ms=%.3f" % (median_span() / 1000.0))
		if OS.has_environment("SCREENSHOT"): save_screenshot(OS.get_environment("SCREENSHOT"))
		get_tree().quit()

func median_span():
	var spans = []
	for i in frames: spans.append(times[i + 1] - times[i])
	spans.sort()
	return spans[(frames - 1) / 2]

func save_screenshot(file):
	var image = get_viewport().get_texture().get_data()
	image.flip_y()
	image.save_png(file)
