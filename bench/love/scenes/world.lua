-- A camera moves over a large field of still sprites, of which only those in view are drawn.
local count = ...
local dot = loadImage("dot.png")

local things, side, scroll = {}, math.ceil(math.sqrt(count)), 0
for i = 0, count - 1 do
  things[i + 1] = {x = i % side * 16, y = math.floor(i / side) * 16}
end

function love.update()
  scroll = scroll + 1
end

function love.draw()
  love.graphics.translate(-scroll, -scroll)
  for i = 1, #things do
    local thing = things[i]
    local x, y = thing.x - scroll, thing.y - scroll
    if x > -8 and x < 640 and y > -8 and y < 360 then love.graphics.draw(dot, thing.x, thing.y) end
  end
end
