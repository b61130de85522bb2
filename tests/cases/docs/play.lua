-- For the scripts that play a game in fceux. What they say goes to the file `report`.
local report = assert(io.open("report", "w"))
local LAST_FRAME = 10000

function say(...) report:write(string.format(...), "\n") end

function hold(button, frames)
    for _ = 1, frames do
        if emu.framecount() > LAST_FRAME then error("the game is stuck") end
        joypad.set(1, button and {[button] = true} or {})
        coroutine.yield()
    end
end

function run(play)
    emu.speedmode("maximum")
    -- After an error the emulator would run on for ever. Lua 5.1 cannot yield inside pcall.
    local game = coroutine.create(play)
    repeat
        local is_well, problem = coroutine.resume(game)
        if not is_well then say("%s", problem) end
        emu.frameadvance()
    until coroutine.status(game) == "dead"
    report:close()
    emu.exit()
end
