`make install` honours PREFIX and DESTDIR, whatever they hold, and `make uninstall` undoes just that.
--- make.sh
# The programs are taken as built, with whatever flags that was.
chain65_make() {
    make -s -C "$ROOT" -o all BUILD="$BUILD" "$@"
}
--- stage area/opt/it's mine/bin/other
--- stage area/opt/it's mine/share/man/man1/other.1
--- main.s
        lda #1
$ mkdir "stage area/opt/it's mine/libexec" && find 'stage area' | sort >before
$ . ./make.sh && umask 077 && chain65_make install DESTDIR="$PWD/stage area" PREFIX="/opt/it's mine"
$ cd stage*/opt/* && find . ! -type d ! -name 'other*' ! -path './share/doc/*' ! -path './share/man/*' ! -name '*.h' -printf '%m %P %l\n' | sort -k 2 | sed 's/ $//'
755 bin/as65
755 bin/cc65x
755 bin/ld65x
755 bin/lib65
755 bin/lsp65
755 bin/map65
755 bin/run65
777 libexec/chain65/ar65 ../../bin/lib65
777 libexec/chain65/ca65 ../../bin/as65
777 libexec/chain65/ld65 ../../bin/ld65x
777 share/bash-completion/completions/as65 ../../chain65/completion.bash
777 share/bash-completion/completions/cc65x ../../chain65/completion.bash
777 share/bash-completion/completions/ld65x ../../chain65/completion.bash
777 share/bash-completion/completions/lib65 ../../chain65/completion.bash
777 share/bash-completion/completions/lsp65 ../../chain65/completion.bash
777 share/bash-completion/completions/map65 ../../chain65/completion.bash
777 share/bash-completion/completions/run65 ../../chain65/completion.bash
644 share/chain65/completion.bash
644 share/chain65/installed-files
644 share/chain65/vscode/chain65.tmLanguage.json
644 share/chain65/vscode/extension.js
644 share/chain65/vscode/language-configuration.json
644 share/chain65/vscode/package.json
644 share/vim/vimfiles/ftdetect/chain65.vim
644 share/vim/vimfiles/ftplugin/chain65.vim
644 share/vim/vimfiles/syntax/chain65.vim
$ cd stage*/opt/* && find . -mindepth 1 ! -perm -044 -o -xtype l &&
>     for page in "$ROOT"/man/*; do cmp "$page" "share/man/man${page##*.}/${page##*/}" || exit; done &&
>     diff -r "$ROOT/docs" share/doc/chain65/docs && ls share/doc/chain65
CHANGELOG.md
README.md
docs
examples
$ prefix=$(echo "$PWD"/stage*/opt/*) && cp -r "$prefix/share/doc/chain65/examples/digits" . &&
>     PATH=$prefix/bin:/usr/bin:/bin make -s -C digits run | sed -n 1p &&
>     "$prefix/libexec/chain65/ca65" --version |& cut -d ' ' -f 4
pi = 3.1415926535 8979323846 2643383279 5028841971 6939937510
chain65
$ # The compiler finds its own headers and linker.
> prefix=$(echo "$PWD"/stage*/opt/*) && diff -r "$ROOT/runtime/c/include" "$prefix/share/chain65/include" &&
>     printf '#include <nes.h>\n#include <limits.h>\nint main(void) { return CHAR_BIT; }\n' >bits.c &&
>     PATH=/usr/bin:/bin "$prefix/bin/cc65x" -t sim65 -MD -o bits bits.c && grep -c 'mine/share/chain65/include/limits.h$' bits.d; run65 bits
1
[8]
$ # Installing again removes what only the earlier version had.
> . ./make.sh && prefix=$(echo "$PWD"/stage*/opt/*) && touch "$prefix/bin/old65" &&
>     echo bin/old65 >>"$prefix/share/chain65/installed-files" && chain65_make install PREFIX="$prefix" && ls "$prefix/bin" | xargs
as65 cc65x ld65x lib65 lsp65 map65 other run65
$ . ./make.sh && chain65_make uninstall DESTDIR="$PWD/stage area" PREFIX="/opt/it's mine" && find 'stage area' | sort | diff before -
$ . ./make.sh && chain65_make uninstall PREFIX="$PWD/none" 2>&1 | cut -d : -f 1
Nothing to remove
$ # The default prefix. A file that the user has added stays.
> . ./make.sh && unset PREFIX && chain65_make install DESTDIR="$PWD/default" && touch default/usr/local/share/doc/chain65/notes &&
>     chain65_make uninstall DESTDIR="$PWD/default" && find default/usr/local -mindepth 1 -printf '%P\n'
share
share/doc
share/doc/chain65
share/doc/chain65/notes
