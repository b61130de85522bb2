Random typed statements and loops do what a model says, and keep the registers.
$ random-types 1 8
8 programs agree
