-- Sprites that drift, and do not bounce.
local count = ...
local dot = loadImage("dot.png")

local drifters = {}
for i = 0, count - 1 do
  drifters[i + 1] = {x = i * 37 % 632, y = i * 91 % 352, vx = i % 200 - 100.5, vy = i % 140 - 70.5}
end

function love.update(dt)
  for i = 1, #drifters do
    local drifter = drifters[i]
    drifter.x, drifter.y = drifter.x + drifter.vx * dt, drifter.y + drifter.vy * dt
  end
end

function love.draw()
  for i = 1, #drifters do love.graphics.draw(dot, drifters[i].x, drifters[i].y) end
end
