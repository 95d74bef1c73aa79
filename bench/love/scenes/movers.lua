-- Sprites that bounce around the screen.
local count = ...
local dot = loadImage("dot.png")

local Mover = {}
Mover.__index = Mover

function Mover:update(dt)
  self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt
  if self.x < 0 or self.x > 632 then self.vx = -self.vx end
  if self.y < 0 or self.y > 352 then self.vy = -self.vy end
end

local movers = {}
for i = 0, count - 1 do
  movers[i + 1] = setmetatable(
    {x = i * 37 % 632, y = i * 91 % 352, vx = i % 200 - 100.5, vy = i % 140 - 70.5}, Mover)
end

function love.update(dt)
  for i = 1, #movers do movers[i]:update(dt) end
end

function love.draw()
  for i = 1, #movers do love.graphics.draw(dot, movers[i].x, movers[i].y) end
end
