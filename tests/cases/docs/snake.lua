-- Plays examples/snake in fceux with the joypad, and writes what it sees to `report`.
-- addresses.lua says where the game's variables are.
local at = dofile("addresses.lua")
dofile("play.lua")

local WIDTH, CELLS, FIRST_PICTURE, FIELD_TOP = 16, 192, 24, 4
local GRASS, APPLE, HEAD = 0, 3, 4
local PICTURES, ALPHABET = ".#o@^>v<", " 0123456789ABCEGMOPRSTV!"
local MOVES = {{"up", -WIDTH}, {"right", 1}, {"down", WIDTH}, {"left", -1}}

local function letter(letters, index) return letters:sub(index + 1, index + 1) end
local function score() return memory.readword(at.score) end
local function head() return memory.readbyte(at.head) end
local function picture(cell) return memory.readbyte(at.field + cell) end
local function tile(row, column) return ppu.readbyte(0x2000 + row * 32 + column) end

local function text(row)
    local line = ""
    for column = 0, 31 do line = line .. letter(ALPHABET, tile(row, column)) end
    return (line:gsub(" +", " "):gsub("^ ", ""):gsub(" $", ""))
end

local function is_over() return text(FIELD_TOP + 8) ~= "" end

local function is_drawn(cell)
    local row, column = FIELD_TOP + math.floor(cell / WIDTH) * 2, cell % WIDTH * 2
    local first = FIRST_PICTURE + math.floor(picture(cell) / 4) * 16 + picture(cell) % 4 * 2
    return tile(row, column) == first and tile(row, column + 1) == first + 1 and
        tile(row + 1, column) == first + 8 and tile(row + 1, column + 1) == first + 9
end

-- The number in the NES's palette of what the emulator shows at a pixel of a cell.
local function colour(cell, x, y)
    local top = FIELD_TOP * 8 + math.floor(cell / WIDTH) * 16
    return select(4, emu.getscreenpixel(cell % WIDTH * 16 + x, top + y, true)) % 64
end

-- The apple is a sprite, so it is not among the tiles.
local function show_field()
    local rows, apple = "", nil
    for cell = 0, CELLS - 1 do
        if picture(cell) == APPLE then
            apple = cell
        elseif not is_drawn(cell) then
            say("cell %d is not on the screen", cell)
        end
        rows = rows .. letter(PICTURES, picture(cell)) .. (cell % WIDTH == WIDTH - 1 and "\n" or "")
    end
    say("%swall $%02X, ground $%02X, head $%02X, apple $%02X", rows, colour(0, 0, 0),
        colour(0, 0, 3), colour(head(), 3, 8), colour(apple, 8, 8))
end

-- The first button on a shortest way to the apple.
local function towards_apple()
    local queue, first = {head()}, {}
    for _, cell in ipairs(queue) do
        for _, move in ipairs(MOVES) do
            local to = cell + move[2]
            if picture(to) == APPLE then return first[cell] or move[1] end
            if picture(to) == GRASS and not first[to] then
                first[to] = first[cell] or move[1]
                table.insert(queue, to)
            end
        end
    end
end

local function eat_until(goal)
    while score() < goal and not is_over() do hold(towards_apple(), 1) end
end

local function right_hand() return (picture(head()) - HEAD + 1) % 4 + 1 end

local function crash(choose_button)
    repeat hold(choose_button(), 1) until is_over()
    hold(nil, 5)
    local right = head() + MOVES[right_hand()][2]
    say("%s %s: score %d, head at %d, %s to its right", text(FIELD_TOP + 8), text(FIELD_TOP + 9),
        score(), head(), letter(PICTURES, picture(right)))
end

-- The apples depend on the frame in which Start is pressed. Setting the seed keeps them where they
-- are when the toolchain's code gets a little faster or slower.
local function start()
    memory.writebyte(at.seed, 0)
    hold("start", 2)
    hold(nil, 60)
    say("score %d: %s", score(), text(2))
end

local function play()
    hold(nil, 200)
    say("%s: head at %d", text(FIELD_TOP + 9), head())
    start()
    show_field()
    crash(function() return "left" end) -- which is backwards, so it goes on to the east

    start()
    for stage = 1, 3 do
        eat_until(stage * 8)
        hold(nil, 60)
        say("score %d: %s", score(), text(2))
        show_field()
    end
    eat_until(27)
    crash(function() return MOVES[right_hand()][1] end) -- in a circle, into itself
    start()
end

run(play)
