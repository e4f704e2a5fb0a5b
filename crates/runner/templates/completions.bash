
# Bash allows one completion for `cargo`, so this one passes all but `cargo aoc` on to Cargo's own.
_cargo_aoc_or_cargo() {
    if [[ ${COMP_WORDS[1]} == aoc && $COMP_CWORD -gt 1 ]]; then
        local words=(cargo-aoc "${COMP_WORDS[@]:2}") current=$((COMP_CWORD - 1))
        local COMP_WORDS COMP_CWORD=$current
        COMP_WORDS=("${words[@]}")
        compopt -o default 2>/dev/null
        _cargo_aoc cargo-aoc "$2" "$3"
    else
        "${_cargo_aoc_original:-true}" "$@"
    fi
}

_cargo_aoc_register() {
    # bash-completion would load Cargo's own only at the first Tab.
    complete -p cargo &>/dev/null || _completion_loader cargo &>/dev/null
    local rule pattern='-F ([^ ]+)'
    rule=$(complete -p cargo 2>/dev/null) || rule='complete -o default cargo'
    if [[ $rule =~ $pattern && ${BASH_REMATCH[1]} != _cargo_aoc_or_cargo ]]; then
        _cargo_aoc_original=${BASH_REMATCH[1]}
    fi
    eval "${rule% cargo} -F _cargo_aoc_or_cargo cargo"
}
_cargo_aoc_register
