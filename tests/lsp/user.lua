-- Plays a user of Neovim with lsp65, and prints what the editor gets. The steps are in $STEPS, one to
-- a line. A place is a piece of the current buffer's text, in which | stands for the cursor.
--
--   open FILE            type OLD => NEW      messages             show
--   definition PLACE     references PLACE     rename PLACE => NAME hover PLACE
--   complete PLACE       signature PLACE      callers PLACE        callees PLACE
--   symbols [QUERY]      hints                fix PLACE [=> TITLE]
local published = {}
local id = vim.lsp.start_client({
  cmd = { 'lsp65' },
  root_dir = vim.loop.cwd(),
  flags = { debounce_text_changes = 0 },
  handlers = {
    ['textDocument/publishDiagnostics'] = function(_, result) published[result.uri] = result.diagnostics end,
  },
})
local client = vim.lsp.get_client_by_id(id)
local function say(...) io.stdout:write(table.concat({ ... }, ' '), '\n') end

local function ask(method, parameters)
  local answer = assert(client.request_sync(method, parameters, 20000, 0), 'no answer to ' .. method)
  if answer.err then say('refused:', (answer.err.message:gsub(vim.pesc(vim.loop.cwd() .. '/'), ''))) end
  return answer.result ~= vim.NIL and answer.result or nil
end

local function lines_of(buffer) return vim.api.nvim_buf_get_lines(buffer, 0, -1, false) end

-- The row from 1, and the bytes before the text.
local function find(text)
  for row, line in ipairs(lines_of(0)) do
    local start = line:find(text, 1, true)
    if start then return row, start - 1 end
  end
  error('no ' .. text)
end

local function at(place)
  local row, column = find((place:gsub('|', '')))
  vim.api.nvim_win_set_cursor(0, { row, column + (place:find('|', 1, true) or 1) - 1 })
  return vim.lsp.util.make_position_params()
end

-- As file:line:text, where Neovim itself finds the text of the range.
local function spell(uri, range)
  local buffer = vim.uri_to_bufnr(uri)
  vim.fn.bufload(buffer)
  local line = lines_of(buffer)[range.start.line + 1]
  local first, last = vim.str_byteindex(line, range.start.character, true), vim.str_byteindex(line, range['end'].character, true)
  return ('%s:%d:%s'):format(vim.fn.fnamemodify(vim.uri_to_fname(uri), ':.'), range.start.line + 1, line:sub(first + 1, last))
end

local function say_locations(locations)
  say(unpack(vim.tbl_map(function(location) return spell(location.uri, location.range) end, locations)))
end

local function whole()
  return {
    textDocument = vim.lsp.util.make_text_document_params(),
    range = { start = { line = 0, character = 0 }, ['end'] = { line = #lines_of(0), character = 0 } },
  }
end

local function calls(method, side, place)
  local item = ask('textDocument/prepareCallHierarchy', at(place))[1]
  say(unpack(vim.tbl_map(function(call) return call[side].name .. '*' .. #call.fromRanges end, ask(method, { item = item }))))
end

local steps = {}

function steps.open(path)
  vim.cmd('hide edit ' .. vim.fn.fnameescape(path))
  vim.lsp.buf_attach_client(0, id)
  assert(vim.wait(20000, function() return client.initialized end))
end

function steps.type(old, new)
  local row, column = find(old)
  vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, column + #old, vim.split(new, '\\n', true))
end

function steps.show()
  for _, line in ipairs(lines_of(0)) do say(line) end
end

function steps.messages()
  ask('textDocument/inlayHint', whole()) -- it is answered after the link
  local count = 0
  for _, uri in ipairs(vim.fn.sort(vim.tbl_keys(published))) do
    for _, message in ipairs(published[uri]) do
      say(spell(uri, message.range), message.source, message.code or (message.severity == 1 and 'error' or 'note'), message.message:match('[^\n]*'))
      count = count + 1
    end
  end
  if count == 0 then say('no messages') end
end

function steps.definition(place) say_locations(ask('textDocument/definition', at(place))) end

function steps.references(place)
  say_locations(ask('textDocument/references', vim.tbl_extend('error', at(place), { context = { includeDeclaration = true } })))
end

function steps.rename(place, name)
  local edit = ask('textDocument/rename', vim.tbl_extend('error', at(place), { newName = name }))
  for uri in pairs(edit and edit.changes or {}) do
    vim.fn.bufload(vim.uri_to_bufnr(uri))
    vim.lsp.buf_attach_client(vim.uri_to_bufnr(uri), id)
  end
  if edit then vim.lsp.util.apply_workspace_edit(edit, 'utf-16') end
end

function steps.save() vim.cmd('silent wall') end

function steps.hover(place)
  local hover = ask('textDocument/hover', at(place))
  io.stdout:write(hover and hover.contents.value or 'nothing\n')
end

function steps.complete(place)
  say(unpack(vim.fn.sort(vim.tbl_map(function(item) return item.label end, ask('textDocument/completion', at(place)).items))))
end

function steps.signature(place)
  local help = ask('textDocument/signatureHelp', at(place))
  local signature = help.signatures[1]
  local active = signature.parameters[help.activeParameter + 1].label
  say(signature.label, 'at', signature.label:sub(active[1] + 1, active[2]))
end

function steps.symbols(query)
  local symbols = query == '' and ask('textDocument/documentSymbol', whole()) or ask('workspace/symbol', { query = query })
  say(unpack(vim.fn.sort(vim.tbl_map(function(symbol)
    return symbol.name .. ':' .. vim.lsp.protocol.SymbolKind[symbol.kind]
  end, symbols))))
end

function steps.callers(place) calls('callHierarchy/incomingCalls', 'from', place) end

function steps.callees(place) calls('callHierarchy/outgoingCalls', 'to', place) end

function steps.hints()
  for _, hint in ipairs(ask('textDocument/inlayHint', whole())) do
    local line = lines_of(0)[hint.position.line + 1]
    say(vim.trim(line:sub(1, vim.str_byteindex(line, hint.position.character, true))), '[' .. hint.label .. ']')
  end
end

function steps.fix(place, title)
  local parameters = at(place)
  parameters.range = { start = parameters.position, ['end'] = parameters.position }
  for _, action in ipairs(ask('textDocument/codeAction', parameters)) do
    if action.title:find(title or '', 1, true) then
      say(action.title)
      return vim.lsp.util.apply_workspace_edit(action.edit, 'utf-16')
    end
  end
  say('no fix')
end

vim.o.virtualedit = 'onemore'
local succeeded, fault = pcall(function()
  for step, rest in vim.env.STEPS:gmatch('(%a+) ?([^\n]*)') do
    steps[step](unpack(vim.split(rest, ' => ', true)))
  end
end)
if not succeeded then say(fault) end
client.stop()
vim.wait(20000, client.is_stopped, 5)
vim.cmd(succeeded and 'qall!' or 'cquit')
