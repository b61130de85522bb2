# Respells sdcc's assembly language for ca65.
/^\s*\.ascii/{
    s/\.ascii/.byte/
    b
}
s/;.*//
s/\s+$//
/\.(module|optsdcc|org)\b|\.dw\s+__sdcc_gs_init_startup/d
s/\.area\s+(OSEG|ZP)\b.*/.zeropage/
s/\.area\s+(_CODE|\w+\s+\(ABS\))/.code/
s/\.area\s+_?(\w+).*/.segment "\1"/
s/\.globl/.global/
s/\.ds\b/.res/
/\.(d[bw]|byte)\b/s/#//g
s/\.(db|byte)\s+([^<>[:space:]][^,]*)$/.byte <(\2)/
s/\.db\b/.byte/
s/\.dw\b/.word/
s/^(\w+)::/.global \1\n\1:/
s/\b0x/$/g
s/\b([0-9]{5})\$/@L\1/g
# The jump to itself after main.
s/jmp\s+\.$/jmp exit/
# Parentheses only group, brackets mean indirection, and a star means zero page.
s/^(\s+[a-z]{3}\s+)\(/\1a:0+(/
s/^(\s+[a-z]{3}\s+)#([^<>].*)/\1#<(\2)/
s/^(\s+[a-z]{3}\s+)#([<>])(.*)/\1#\2(\3)/
s/^(\s+[a-z]{3}\s+)\*([^,]*)/\1<(\2)/
s/^(\s+jmp\s+)\[(.*)\]/\1(\2)/
s/\[\*?([^],]*)(,x)?\]/(<(\1)\2)/
