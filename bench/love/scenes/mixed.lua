-- Movers of 32 classes, each with its own update method, and of 8 images.
local count = ...

local gems = {}
for i = 0, 7 do gems[i] = loadImage("gem-" .. i .. ".png") end

-- Each class is compiled apart, as it would be from a file of its own.
local source = [[
  local Mover = {}
  Mover.__index = Mover
  function Mover:update(dt)
    self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt
    if self.x < -MARGIN or self.x > 632 + MARGIN then self.vx = -self.vx end
    if self.y < -MARGIN or self.y > 352 + MARGIN then self.vy = -self.vy end
  end
  return Mover
]]
local kinds = {}
for i = 0, 31 do kinds[i] = loadstring((source:gsub("MARGIN", i)))() end

local movers = {}
for i = 0, count - 1 do
  movers[i + 1] = setmetatable({image = gems[i % 8], x = i * 37 % 632, y = i * 91 % 352,
                                vx = i % 200 - 100.5, vy = i % 140 - 70.5}, kinds[i % 32])
end

function love.update(dt)
  for i = 1, #movers do movers[i]:update(dt) end
end

function love.draw()
  for i = 1, #movers do
    local mover = movers[i]
    love.graphics.draw(mover.image, mover.x, mover.y)
  end
end
