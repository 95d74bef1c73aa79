-- One sprite.  It prints a line as its second frame begins, when the first has been shown.
local dot = loadImage("dot.png")
local frame = 0

function love.update()
  if frame == 1 then
    print("shown")
    io.stdout:flush()
  end
  frame = frame + 1
end

function love.draw()
  love.graphics.draw(dot)
end
