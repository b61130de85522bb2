Programs that are made up to strain the optimiser of loops do the same with it as without.
$ "$ROOT/tests/c/loops/run" 1 2
Seeds 1 to 2: 0 failures
