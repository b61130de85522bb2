Random statements with calls in formulas, formulas in calls and inline procs do what a model says.
$ for seed in 1 2 3 4 5 6; do
>     awk -v seed=$seed -f $ROOT/tests/nesting/random.awk >random.s && run random.s
> done | sort -u
exit 0
$ run -O random.s
exit 0
