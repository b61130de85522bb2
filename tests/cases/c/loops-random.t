Programs that are made up to strain the optimiser of loops do the same with it as without.
$ "$ROOT/tests/c/loops/run" 1 3
Seeds 1 to 3: 0 failures
