-- A fountain that has COUNT particles from its first second on.
local count = ...

local fountain = love.graphics.newParticleSystem(loadImage("dot.png"), count)
fountain:setEmissionRate(count)
fountain:setParticleLifetime(1)
fountain:setSpread(2 * math.pi)
fountain:setSpeed(20, 160)
fountain:setLinearAcceleration(0, 60)
fountain:setColors(1, 1, 1, 1, 1, 0.25, 0, 0)

function love.update(dt)
  fountain:update(dt)
end

function love.draw()
  love.graphics.draw(fountain, 320, 160)
end
