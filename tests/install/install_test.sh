#!/usr/bin/env bash
# Installs into a temporary prefix, and uses what is there from another folder.
set -Eeuo pipefail
cmake=${1:?give cmake} build=${2:?give the folder to install from}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "FAIL at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"
"$cmake" --install "$build" --prefix "$scratch/first place" >/dev/null
mv "first place" "moved here" # nothing may remember the prefix
share="$scratch/moved here/share"
examples=$share/lanescope/examples
PATH="$scratch/moved here/bin:$PATH"
unset DISPLAY WAYLAND_DISPLAY LANESCOPE_ENGINE

has() {
  grep -qE -- "$1" "$2" || {
    echo "$2 lacks $1" >&2
    return 1
  }
}

does_its_job() {
  lanescope --version >version
  for name in Lanescope LLVM Qt Graphviz; do has "^$name [0-9]+\.[0-9]+" version; done
  lanescope steps "$examples/temporal-counter.ll" >passes
  has structurizecfg passes
  lanescope render "$examples/divergent-diamond.ll" --step structurizecfg -o picture.svg
  has Flow picture.svg
  lanescope check "$examples/uniform-diamond.ll" >/dev/null
  lanescope steps "$examples/goto.hip" >source-steps
  has structurizecfg source-steps
  test -s "$share/lanescope/lessons/01-waves.md"
  test -s "$share/lanescope/templates/kernel.hip"
  # The system's own may be older than the compiler.
  for program in lanescope lanescope-engine; do
    ldd "$(command -v $program)" >libraries
    has 'libstdc\+\+.*moved here' libraries
  done
}

takes_a_patch() {
  mkdir -p tree/lib
  cat >new.diff <<'EOF'
--- /dev/null
+++ b/llvm/lib/Analysis/Greeting.cpp
@@ -0,0 +1,2 @@
+#include <cstdio>
+static const int greeted = std::fputs("compiled in\n", stderr);
EOF
  XDG_CACHE_HOME=$scratch/cache lanescope steps "$examples/goto.hip" --llvm-source tree --patch new.diff >/dev/null 2>said
  has '^compiled in' said
  "$cmake" -S "$share/lanescope/engine-source" -B engine -DLANESCOPE_ENGINE_ONLY=ON >/dev/null
}

desktop_files_are_valid() {
  desktop-file-validate "$share/applications/lanescope.desktop" 2>&1 | diff - /dev/null
  appstreamcli validate --no-net "$share"/metainfo/*.xml
  XDG_DATA_HOME=$share update-mime-database "$share/mime" 2>&1 | diff - /dev/null
  has 'text/x-llvm:\*\.ll' "$share/mime/globs"
  test -s "$share/icons/hicolor/scalable/apps/lanescope.svg"
}

# Prints what Tab offers for the last word.
completions() {
  COMP_CWORD=$#
  local words=(lanescope "$@")
  _lanescope lanescope "${words[-1]}" "${words[-2]}"
  printf '%s\n' "${COMPREPLY[@]}"
}

manual_and_completion_follow_help() {
  lanescope --help >help
  LC_ALL=C MANWIDTH=200 man --warnings --local-file "$share/man/man1/lanescope.1.gz" 2>&1 >manual | diff - /dev/null
  # shellcheck source=resources/packaging/completion.bash
  source "$share/bash-completion/completions/lanescope"
  completions steps - >options
  while read -r option; do
    has " $option\b" manual
    has "^$option$" options
  done < <(grep -oE -- '--[a-z-]+' help)
  test "$(completions ren)" = render
  test "$(completions pict)" = picture.svg
  for option in --detail --fail-on; do
    for value in $(completions render "$option" ''); do has "^  $option .* $value\b" help; done
  done
}

does_its_job
takes_a_patch
desktop_files_are_valid
manual_and_completion_follow_help
