" Vim syntax file for chain65's 6502 assembly language; see chain65(7).

if exists('b:current_syntax')
  finish
endif

" With the dot, a directive is one word, and so is a name like outer.inc.
syntax iskeyword @,48-57,_,.,@-@
syntax case ignore

" Of two matches that begin in one place the later wins, and a keyword beats both.
syntax match chain65Call '\<[a-z_]\k*\ze\s*('
syntax match chain65Label '^[a-z_@]\k*\>\ze\%(\s*(\)\@!'
syntax match chain65Label '^\s*\zs[a-z_@]\k*:[:=+-]\@!'
syntax match chain65Label '\<@\w\+\|^\s*\zs:\|:+\+\|:-\+'
syntax match chain65Number '\<\d[0-9_]*\>\|\<\d\x*h\>\|\$\x[0-9a-f_]*\|%[01][01_]*'
syntax match chain65Character /'.'/
syntax region chain65String start=/"/ end=/"\|$/ oneline
syntax match chain65Comment ';.*' contains=chain65Todo,@Spell
syntax keyword chain65Todo contained TODO FIXME XXX
syntax keyword chain65Register a x y

syntax keyword chain65Mnemonic adc alr anc and ane arr asl axs bbr0 bbr1 bbr2 bbr3 bbr4 bbr5 bbr6
syntax keyword chain65Mnemonic bbr7 bbs0 bbs1 bbs2 bbs3 bbs4 bbs5 bbs6 bbs7 bcc bcs beq bit bmi
syntax keyword chain65Mnemonic bne bpl bra brk bvc bvs clc cld cli clv cmp cpx cpy dcp dea dec dex
syntax keyword chain65Mnemonic dey eor ina inc inx iny isc jam jcc jcs jeq jmi jmp jne jpl jsr jvc
syntax keyword chain65Mnemonic jvs las lax lda ldx ldy lsr nop ora pha php phx phy pla plp plx ply
syntax keyword chain65Mnemonic rla rmb0 rmb1 rmb2 rmb3 rmb4 rmb5 rmb6 rmb7 rol ror rra rti rts sax
syntax keyword chain65Mnemonic sbc sec sed sei sha shx shy slo smb0 smb1 smb2 smb3 smb4 smb5 smb6
syntax keyword chain65Mnemonic smb7 sre sta stp stx sty stz tas tax tay trb tsb tsx txa txs tya
syntax keyword chain65Mnemonic wai

syntax keyword chain65Control .endfor .for .step .to
syntax keyword chain65Control .endtest .expect .test
syntax keyword chain65Control .break .check .continue .dispatch .elsewhen .endloop .endwhen
syntax keyword chain65Control .endwhile .let .loop .otherwise .return .until .when .while

syntax keyword chain65Structure .alias .endenum .endmodule .endp .endproc .ends .endscope
syntax keyword chain65Structure .endsection .endstruct .endunion .entry .enum .module .proc .scope
syntax keyword chain65Structure .section .struct .table .temp .union .var .ztemp .zvar

syntax keyword chain65PreProc .define .delmac .delmacro .else .elseif .endif .endmac .endmacro
syntax keyword chain65PreProc .endrep .endrepeat .exitmac .exitmacro .if .ifblank .ifconst .ifdef
syntax keyword chain65PreProc .ifp02x .ifp45gs02 .ifp6280 .ifpce02 .ifpdtv .ifpm740 .ifpsweet16 .ifpwc02
syntax keyword chain65PreProc .ifnblank .ifnconst .ifndef .ifnref .ifp02 .ifp4510 .ifp816 .ifpc02
syntax keyword chain65PreProc .ifpsc02 .ifref .include .local .mac .macpack .macro .repeat .undef
syntax keyword chain65PreProc .undefine
syntax keyword chain65PreProc .function

syntax keyword chain65Function .addrsize .asize .bank .bankbyte .blank .cap .capability .concat .const .cpu .def
syntax keyword chain65Function .defined .definedmacro .hibyte .hiword .ident .isize .ismnem
syntax keyword chain65Function .ismnemonic .left .lobyte .loword .match .max .mid .min .modname .paramcount
syntax keyword chain65Function .ref .referenced .right .sizeof .sprintf .strat .string .strlen
syntax keyword chain65Function .tcount .time .version .xmatch
syntax keyword chain65Function .abs .atan2 .ceil .cond .cos .exp .filebyte .filesize .floor .log .pi
syntax keyword chain65Function .pow .random .round .sin .sqrt .tan

syntax keyword chain65Operator .and .bitand .bitnot .bitor .bitxor .mod .not .or .shl .shr .xor

syntax keyword chain65Directive .a16 .a8 .addr .align .asciih .asciiz .assert .autoimport
syntax keyword chain65Directive .bankbytes .breakpoint .bss .byt .byte .calls .case .charmap .code
syntax keyword chain65Directive .condes .constructor .cycles .data .dbg .dbyt .debuginfo
syntax keyword chain65Directive .with .endwith
syntax keyword chain65Directive .destructor .dword .end .endcycles .error .execreg .execregs .export
syntax keyword chain65Directive .exportzp .faraddr .fatal .feature .fileopt .fopt .forceimport
syntax keyword chain65Directive .fresh .global .globalzp .hibytes .i16 .i8 .import .importzp
syntax keyword chain65Directive .incbin .interruptor .linecont .list .listbytes .literal .lobytes
syntax keyword chain65Directive .localchar .masked .modload .moduleprop .null .org .out .own .p02
syntax keyword chain65Directive .p02x .p45gs02 .p6280 .pce02 .pdtv .pm740 .psweet16 .pwc02
syntax keyword chain65Directive .p4510 .p816 .pagelen .pagelength .pc02 .popcharmap .popcpu
syntax keyword chain65Directive .popseg .psc02 .pushcharmap .pushcpu .pushseg .referto .refto
syntax keyword chain65Directive .reloc .res .rodata .scratch .segment .set .setcpu .smart .tag .unreachable
syntax keyword chain65Directive .transition .warning .word .zeropage
syntax keyword chain65Directive .bound .delay

" Specs, properties and flags are ordinary names, except after the directives that take them.
syntax keyword chain65Spec contained absolute align at cleanstack debug depends exact exported imported
syntax keyword chain65Spec contained in interrupt keepstack naked none preserve recursive returns
syntax keyword chain65Spec contained rom root savestack selfmodify stack temp temporary then uses
syntax keyword chain65Spec contained far inline packed phase transient within zeropage ztemp
syntax keyword chain65Property contained address cleanstack copyright debug keepstack link name
syntax keyword chain65Property contained discardable on_load on_unload rom savestack type version
syntax keyword chain65Flag contained eq ne cs cc mi pl vs vc
syntax cluster chain65Operand contains=chain65Number,chain65Character,chain65String,chain65Comment
syntax cluster chain65Operand add=chain65Register,chain65Function,chain65Operator

function! s:Operands(directives, group) abort
  execute 'syntax match chain65Operands /\%(\<\.\%(' . join(split(a:directives), '\|') . '\)\)\@12<=\s.*/'
        \ 'contains=@chain65Operand,' . a:group
endfunction
call s:Operands('proc section module ztemp temp var zvar endproc endp', 'chain65Spec')
call s:Operands('moduleprop', 'chain65Property')
call s:Operands('when elsewhen while until break continue return check', 'chain65Flag')

highlight default link chain65Call Function
highlight default link chain65Character Character
highlight default link chain65Comment Comment
highlight default link chain65Control Conditional
highlight default link chain65Directive PreProc
highlight default link chain65Flag Constant
highlight default link chain65Function Function
highlight default link chain65Label Identifier
highlight default link chain65Mnemonic Statement
highlight default link chain65Number Number
highlight default link chain65Operator Operator
highlight default link chain65PreProc PreCondit
highlight default link chain65Property StorageClass
highlight default link chain65Register Special
highlight default link chain65Spec StorageClass
highlight default link chain65String String
highlight default link chain65Structure Structure
highlight default link chain65Todo Todo

let b:current_syntax = 'chain65'
