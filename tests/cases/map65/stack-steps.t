The map lists the calls, pushes and interrupts that make up the stack's depth, start-up code included.
--- main.s
main    .proc
        jsr shallow
        jsr deep
        .endproc
shallow .proc
        .endproc
deep    .proc
        pha
        pha
        pla
        pla
        .endproc
--- nmi.s
nmi     .proc exported interrupt
        jsr tick
        .endproc
tick    .proc
        .endproc
$ build -t nes main.s nmi.s && map65 out.elf | sed -n 's/ *runtime.*//; /^Stack depth/p; /^Deepest/,/^$/p'
> map '.stack | .depth == .steps[-1].depth, .steps[1]'
Stack depth: 11 bytes
Deepest stack
   2  __reset  calls
   4  main     calls       main.s:3
   6  deep     pushes      main.s:9
   9  nmi      interrupts  nmi.s:1
  11  nmi      calls       nmi.s:2

true
{"name":"main","action":"calls","depth":4,"file":"main.s","line":3}
$ build -t nes main.s && map '.stack.steps[-1]'
{"name":"(default handler)","action":"interrupts","depth":9,"file":"","line":0}
