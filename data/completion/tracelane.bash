# shellcheck shell=bash
# Completes tracelane and tracelane-cli from their --help.

_tracelane() {
  local ask=("${1/#\~/$HOME}") word=$2 is_command=false
  local list='s/^  \(-[^-], \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p'

  if [[ $1 == *-cli ]] && ((COMP_CWORD == 1)); then
    is_command=true
    list='/^Commands:/,/^$/s/^  \([^ ][^ ]*\).*/\1/p; /^Commands:/s/.*/--help --version/p'
  elif [[ $1 == *-cli ]]; then
    ask+=("${COMP_WORDS[1]}")
  fi

  # With no replies, the shell offers files.
  COMPREPLY=()
  if $is_command || [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$(LC_ALL=C "${ask[@]}" --help 2>/dev/null | sed -n "$list")" -- "$word")
  fi
}

complete -o default -F _tracelane tracelane tracelane-cli
