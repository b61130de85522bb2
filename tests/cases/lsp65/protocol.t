What lsp65 makes of a client that is wrong, and what it leaves behind.
--- talk.sh
frame() { for body; do printf 'Content-Length: %d\r\n\r\n%s' ${#body} "$body"; done; }
replies() { TMPDIR=$PWD lsp65 | sed 's/Content-Length: [0-9]*\r//' | jq -c "$1"; }
document='"textDocument": {"uri": "file://'$PWD'/a.s"'
$ . talk.sh; frame '{' '[]' '{"id": 1, "method": "nothing"}' '{"id": 2, "method": "textDocument/hover", "params": 7}' \
>     '{"method": "textDocument/didChange", "params": {"contentChanges": [{"range": {}}]}}' \
>     '{"id": 3, "method": "shutdown"}' '{"id": 4, "method": "shutdown"}' '{"method": "exit"}' | replies '[.id, .error.code]'
[null,-32700]
[null,-32600]
[1,-32601]
[2,null]
[3,null]
[4,-32600]
$ # An edit cancels the work on the text before it, and the requests that wait for that.
$ . talk.sh; frame '{"method": "textDocument/didOpen", "params": {'"$document"', "text": " oops"}}}' \
>     '{"id": 1, "method": "textDocument/hover", "params": {'"$document"'}}}' \
>     '{"method": "textDocument/didChange", "params": {'"$document"'}, "contentChanges": [{"text": " lda #256"}]}}' \
>     '{"id": 2, "method": "textDocument/inlayHint", "params": {'"$document"'}}}' '{"id": 3, "method": "shutdown"}' >talk &&
>     replies '.error.code // .id // .params.diagnostics[].message' <talk | uniq | cut -c 1-27
-32801
"256 does not fit in a byte
2
3
$ printf 'Content-Length: 99999999999\r\n\r\n' | TMPDIR=$PWD lsp65; ls | xargs
lsp65: error: a message has no Content-Length, or one above 64 MB
talk talk.sh
$ echo '{}' >compile_commands.json; echo rts >a.s; CHAIN65_COMPILE_COMMANDS=compile_commands.json as65 a.s; cat compile_commands.json
as65: warning: cannot add to 'compile_commands.json', which CHAIN65_COMPILE_COMMANDS names: it is not a list in JSON
{}
