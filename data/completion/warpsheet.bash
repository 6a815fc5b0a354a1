# Completes the arguments of warpsheet, with the helpers of bash-completion.
# shellcheck shell=bash

_warpsheet() {
  # shellcheck disable=SC2034 # _init_completion sets them all
  local cur prev words cword
  _init_completion || return

  if [[ $cur == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W '--help --help-all --help-gapplication --version' -- "$cur")
  else
    _filedir '@(csv|tsv|tab|psv|txt)'
    # A table may have any name.
    ((${#COMPREPLY[@]} > 0)) || _filedir
  fi
}

complete -F _warpsheet warpsheet
