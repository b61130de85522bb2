`make setup` installs what the other goals need, and no more.
--- bin/dpkg-query
#!/bin/sh
$ chmod +x bin/* && packages() { PATH=$PWD/bin:$PATH make -n -C "$ROOT" -o all -o test -o lint "$@" | sed -n 's/.*--no-install-recommends //p'; }
> packages setup demo; for goals in setup 'setup demo test' 'setup lint'; do packages $goals | grep -ow clang-tidy; done
gcc libc6-dev libelf-dev libjansson-dev
clang-tidy
clang-tidy
clang-tidy
