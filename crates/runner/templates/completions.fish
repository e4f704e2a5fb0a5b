
# `cargo aoc` is completed like `cargo-aoc`.
function __fish_cargo_aoc_is_called
    set -l words (commandline -opc)
    test "$words[2]" = aoc
end

function __fish_cargo_aoc_forward
    set -l words (commandline -opc | string escape)
    set -l current (commandline -ct)
    complete -C "cargo-aoc $words[3..-1] $current"
end

complete -c cargo -n __fish_cargo_aoc_is_called -f -a '(__fish_cargo_aoc_forward)'
