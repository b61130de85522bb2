Each link in the documents leads to a file, and to a heading there if it names one.
$ for page in "$ROOT"/{README,CHANGELOG}.md "$ROOT"/docs/*.md; do
>     grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' "$page" | while IFS='#' read -r file heading; do
>         target=${page%/*}/${file:-${page##*/}}
>         test -e "$target" && { test -z "$heading" || grep -qix "#* ${heading//-/[ -]}" "$target"; } &&
>             echo "$target" >>followed || echo "${page##*/} has a broken link to $file#$heading"
>     done
> done; (($(wc -l <followed) > 50))
