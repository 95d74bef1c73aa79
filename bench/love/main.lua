-- Runs a file of scenes/, each the twin of one in ../scenes, and prints its median frame:
--   SCENE=movers COUNT=1000 FRAMES=60 [SCREENSHOT=out.png] love bench/love
-- A scene is given the count, and defines love.update and love.draw.

-- LÖVE itself opens no file outside the game's folder.
function loadImage(name)
  local file = assert(io.open(love.filesystem.getSource() .. "/../scenes/" .. name, "rb"))
  local image = love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), name))
  file:close()
  image:setFilter("nearest")
  return image
end

local function saveScreenshot(pixels)
  local file = assert(io.open(os.getenv("SCREENSHOT"), "wb"))
  file:write(pixels:encode("png"):getString())
  file:close()
end

-- LÖVE's own handler shows the error in the window, and waits.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

-- LÖVE's own loop, but with a fixed step and without its sleep of 1 ms a frame.
function love.run()
  local frames, spans = tonumber(os.getenv("FRAMES")), {}
  love.filesystem.load("scenes/" .. os.getenv("SCENE") .. ".lua")(tonumber(os.getenv("COUNT")))

  return function()
    local last = #spans + 1 == frames
    if last and os.getenv("SCREENSHOT") then love.graphics.captureScreenshot(saveScreenshot) end
    local start = love.timer.getTime()
    love.event.pump()
    for _ in love.event.poll() do end
    love.update(1 / 60)
    love.graphics.origin()
    love.graphics.clear(0, 0, 0, 1)
    love.draw()
    love.graphics.present()
    spans[#spans + 1] = love.timer.getTime() - start
    if last then
      table.sort(spans)
      print(string.format("median_ms=%.3f", spans[math.ceil(frames / 2)] * 1000))
      return 0
    end
  end
end
