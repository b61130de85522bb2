as65 knows every control command, function, variable, feature and macro package in ca65's manual.
$ sed 's/<[^>]*>//g' /usr/share/doc/cc65/html/ca65.html >manual
$ grep -E '^ *(9|10|11)\.[0-9]+ ' manual | grep -oE '\.[A-Z][A-Z0-9]*' | sort -u >words
$ wc -l <words
149
$ # A word is either a directive or part of an expression. The last one here is neither.
$ for word in $(cat words) .NOSUCH; do
>     printf '%s\n' "k $word" "$word" >word.s
>     as65 --syntax ca65 word.s |& grep -o 'unknown directive.*'
> done
unknown directive '.NOSUCH'
[1]
$ # None is refused.
$ for word in $(cat words); do
>     printf '%s\n' "$word" ".byte $word" >word.s
>     if [[ $(as65 --syntax ca65 word.s 2>&1) == *'not supported'* ]]; then echo "$word"; fi
> done | xargs
$ sed -n '/The following features are available/,/also possible to specify/p' /usr/share/doc/cc65/html/ca65.html |
>     sed -nE 's/.*<DT>(<B>)?(<CODE>)?([a-z_]+).*/.feature \3/p' >features.s
$ as65 features.s && wc -l <features.s
17
$ grep -oE '^ *13\.[0-9] +\.MACPACK [a-z0-9]+' manual | awk '{ print $3 }' | sort -u | while read -r package; do
>     echo ".macpack $package" >package.s
>     as65 package.s && as65 --syntax ca65 --create-dep rule package.s && echo "$package" $(grep -c asminc rule)
> done | xargs
apple2 0 atari 0 cbm 0 cpu 0 generic 0 longbranch 0 module 0
$ # .match tells apart the same pairs of words as in ca65.
$ { grep -vxE '.(CONCAT|IDENT|LEFT|MID|RIGHT|SPRINTF|STRING)' words; printf '%s\n' .FORCEWORD .NULL .DBG; } |
>     awk '{ word[NR] = $0; for (i = 1; i <= NR; i++) print ".byte .match(" word[i] ", " $0 ")" }' >pairs.s
$ like_ca65 --feature addrsize pairs.s
10585 bytes agree
