-- Plays examples/bricks in fceux by what it shows, and writes that to `report`.
dofile("play.lua")
local SPRITES = 0x200
local PICTURES = {[0] = " ", "#", "[", "]"}

local function ball_x() return memory.readbyte(SPRITES + 3) + 2 end
local function paddle_centre() return memory.readbyte(SPRITES + 7) + 16 end

local function text(row)
    local line = ""
    for column = 0, 31 do
        local tile = ppu.readbyte(0x2000 + row * 32 + column)
        line = line .. (PICTURES[tile] or string.char(tile))
    end
    return (line:gsub(" +$", ""))
end

local function score() return tonumber(text(2):match("%d+")) end
local function is_waiting() return text(18):find("PRESS START") end
local function colour(x, y) return select(4, emu.getscreenpixel(x, y, true)) % 64 end

local function show()
    hold(nil, 10)
    for _, row in ipairs {2, 4, 8, 9, 10, 11, 12, 18} do say("%s", text(row)) end
end

local function play_ball(choose_button, is_done)
    hold("start", 4)
    repeat hold(choose_button(), 1) until is_waiting() or is_done and is_done()
end

local function follow()
    local gap = ball_x() - paddle_centre()
    return gap > 6 and "right" or gap < -6 and "left" or nil
end

local function flee() return ball_x() < 128 and "right" or "left" end

local function play()
    hold(nil, 20)
    show()
    say("wall $%02X, brick $%02X, ball $%02X, paddle $%02X", colour(12, 100), colour(20, 66),
        colour(128, 207), colour(120, 210))
    play_ball(follow, function() return score() >= 12 end)
    repeat hold(flee(), 1) until is_waiting()
    show()
    play_ball(flee)
    play_ball(flee)
    say("%s", text(2))
    hold("start", 2)
    hold(nil, 10)
    say("%s", text(2))
end

run(play)
