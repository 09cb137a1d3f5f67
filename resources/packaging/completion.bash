# shellcheck shell=bash
# Bash completion for lanescope. It reads the commands and the options from --help.

_lanescope() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 choices=
  case $previous in
  --detail) choices='names control-flow instructions' ;;
  --follow) choices='blocks phis instructions sgprs vgprs agprs lds scratch spills occupancy' ;;
  --fail-on) choices='text graph cycle behaviour' ;;
  *)
    if [[ $word == -* ]]; then
      choices=$("$program" --help | grep -oE ' --?[a-zA-Z][a-z0-9-]*' | sort -u)
    elif ((COMP_CWORD == 1)); then
      choices=$("$program" --help | sed -nE 's/^  lanescope ([a-z][a-z-]*) .*/\1/p' | sort -u)
      compopt -o filenames 2>/dev/null || true
    fi
    ;;
  esac
  mapfile -t COMPREPLY < <(
    compgen -W "$choices" -- "$word"
    ((COMP_CWORD > 1)) || compgen -f -- "$word"
  )
}

complete -o bashdefault -o default -F _lanescope lanescope
