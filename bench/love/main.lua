-- The scene of ../movers.scm.  "love . COUNT FRAMES" prints the median frame time in milliseconds.
local Mover = {}
Mover.__index = Mover

function Mover:update(dt)
  self.x, self.y = self.x + self.vx * dt, self.y + self.vy * dt
  if self.x < 0 or self.x > 632 then self.vx = -self.vx end
  if self.y < 0 or self.y > 352 then self.vy = -self.vy end
end

-- LÖVE's own loop sleeps 1 ms a frame; this one does not, so that only work is timed.
function love.run()
  local arguments = love.arg.parseGameArguments(arg)
  local count, frames = tonumber(arguments[1]), tonumber(arguments[2])
  local image = love.graphics.newImage("dot.png")
  image:setFilter("nearest")
  local movers, spans = {}, {}
  for i = 0, count - 1 do
    movers[i + 1] = setmetatable(
      {x = i * 37 % 632, y = i * 91 % 352, vx = i % 200 - 100.5, vy = i % 140 - 70.5}, Mover)
  end

  return function()
    local start = love.timer.getTime()
    love.event.pump()
    for i = 1, #movers do movers[i]:update(1 / 60) end
    love.graphics.clear()
    for i = 1, #movers do
      local mover = movers[i]
      love.graphics.draw(image, mover.x, mover.y)
    end
    love.graphics.present()
    spans[#spans + 1] = love.timer.getTime() - start
    if #spans == frames then
      table.sort(spans)
      print(string.format("%.3f", spans[math.ceil(frames / 2)] * 1000))
      return 0
    end
  end
end
