Every file and folder that docs/architecture.md or docs/development.md names is in the source.
$ (cd "$ROOT" && find . -name .git -prune -o -name build -prune -o -type d -printf '%p/\n' -o -print) >paths
> grep -ho '`[a-z0-9_./-]*\(/\|\.[chs]\|\.js\|\.bash\)`' "$ROOT"/docs/{architecture,development}.md | tr -d '`' | sort -u >names
> while read -r name; do grep -q "/$name\$" paths || echo "there is no $name"; done <names
> test "$(wc -l <names)" -gt 50
