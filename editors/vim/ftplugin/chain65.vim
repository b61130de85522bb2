" Comments, includes, and the pairs that % jumps between with the matchit package.

if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:; commentstring=;\ %s
let &l:include = '\c^\s*\.include'

let b:match_ignorecase = 1
let b:match_words = join([
      \ '\.proc\>:\.endp\%(roc\)\=\>',
      \ '\.section\>:\.ends\%(ection\)\=\>',
      \ '\.test\>:\.endtest\>',
      \ '\.module\>:\.endmodule\>',
      \ '\.mac\%(ro\)\=\>:\.endmac\%(ro\)\=\>',
      \ '\.if\w*:\.else\%(if\)\=\>:\.endif\>',
      \ '\.when\>:\.\%(elsewhen\|otherwise\)\>:\.endwhen\>',
      \ '\.while\>:\.endwhile\>',
      \ '\.for\>:\.endfor\>',
      \ '\.with\>:\.endwith\>',
      \ '\.loop\>:\.\%(until\|endloop\)\>'], ',')

let b:undo_ftplugin = 'setlocal comments< commentstring< include<'
      \ . ' | unlet! b:match_ignorecase b:match_words'
