Each figure that the README repeats stands in docs/performance.md.
$ sed -n '/^## Figures/,/^## The map/p' "$ROOT/README.md" | grep -oP '\b\d+([.,]\d+)*\b' >figures
> grep -oP '\b\d+([.,]\d+)*\b' "$ROOT/docs/performance.md" >measured
> grep -vxFf measured figures; (($(wc -l <figures) > 5))
