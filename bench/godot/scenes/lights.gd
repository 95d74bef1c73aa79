# Coloured lights that circle among the walls and pillars of a tile map, with soft shadows.
# The shadow buffers are a quarter of the default size, and only back faces cast shadows.
extends Node2D

class Lamp extends Light2D:
	var center: Vector2
	var phase: float
	func _physics_process(delta):
		phase += delta
		position = center + Vector2(12, 0).rotated(phase)

const RADIUS = 80

var dot: Texture
var count: int

func is_wall(column, row):
	return ((column % 5 == 0 and row % 6 < 3) or (row % 6 == 0 and column % 10 < 4)
		or (column % 10 == 7 and row % 6 == 1))

func texture_of(image, flags):
	var texture = ImageTexture.new()
	texture.create_from_image(image, flags)
	return texture

func make_tiles():
	var image = Image.new()
	image.load(ProjectSettings.globalize_path("res://").plus_file("../scenes/stones.png"))
	var stones = texture_of(image, 0)
	var tiles = TileSet.new()
	for id in 2:
		tiles.create_tile(id)
		tiles.tile_set_texture(id, stones)
		tiles.tile_set_region(id, Rect2(16 * id, 0, 16, 16))
	var square = OccluderPolygon2D.new()
	square.polygon = PoolVector2Array([Vector2(0, 0), Vector2(16, 0), Vector2(16, 16), Vector2(0, 16)])
	square.cull_mode = OccluderPolygon2D.CULL_CLOCKWISE
	tiles.tile_set_light_occluder(1, square)
	return tiles

func make_glow():
	var image = Image.new()
	image.create(2 * RADIUS, 2 * RADIUS, false, Image.FORMAT_RGBA8)
	image.lock()
	for y in 2 * RADIUS:
		for x in 2 * RADIUS:
			var near = max(0, 1 - Vector2(x + 0.5 - RADIUS, y + 0.5 - RADIUS).length() / RADIUS)
			image.set_pixel(x, y, Color(near, near, near))
	image.unlock()
	return texture_of(image, 0)

func _ready():
	var ground = TileMap.new()
	ground.cell_size = Vector2(16, 16)
	ground.tile_set = make_tiles()
	for i in 40 * 23: ground.set_cell(i % 40, i / 40, int(is_wall(i % 40, i / 40)))
	add_child(ground)
	var ambient = CanvasModulate.new()
	ambient.color = Color("#1a1a1a")
	add_child(ambient)
	var glow = make_glow()
	for i in count:
		var lamp = Lamp.new()
		lamp.texture = glow
		lamp.color = Color(["#ff8040", "#40ff80", "#4080ff"][i % 3]).darkened(0.3)
		lamp.shadow_enabled = true
		lamp.shadow_buffer_size = 512
		lamp.shadow_filter = Light2D.SHADOW_FILTER_PCF5
		lamp.shadow_filter_smooth = 1
		lamp.phase = i
		lamp.center = Vector2(28 + 40 * (i % 16), 62 + 96 * (i / 16 % 4))
		add_child(lamp)
