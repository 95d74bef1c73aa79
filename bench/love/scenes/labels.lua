-- Labels that each show a new number in every frame.  LÖVE's default font is Vera Sans at 12
-- pixels, whose digits are those of Pipit's DejaVu Sans.
local count = ...

local counters = {}
for i = 0, count - 1 do
  counters[i + 1] = {points = i * 1000, x = i * 37 % 592, y = i * 91 % 344}
end

function love.update()
  for i = 1, #counters do counters[i].points = counters[i].points + 1 end
end

function love.draw()
  for i = 1, #counters do
    local counter = counters[i]
    love.graphics.print(tostring(counter.points), counter.x, counter.y)
  end
end
