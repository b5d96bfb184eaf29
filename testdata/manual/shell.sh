# The shell in which a page of the manual is tried. $MODULE is the module's
# root, and $PAGE the page's name.
set -eu
trap 'echo "the page has ended"' EXIT

# Exit codes 1 and 6 are answers. Any other means that the command is wrong.
specjudge() {
  local code=0
  command specjudge "$@" || code=$?
  case $code in 0 | 1 | 6) ;; *) echo "exit $code from: specjudge $*" >&2 && exit "$code" ;; esac
}

# Running the tests, the benchmarks or the release build from a test would take
# minutes, so those are held to naming packages and functions that exist.
go() {
  if [ "$1 $2" = "run ./cmd/specjudge" ]; then
    specjudge "${@:3}"
    return
  fi
  local word previous="" package=""
  for word; do
    case $previous:$word in
    *:./*) package=$MODULE/${word%...} && test -d "$package" ;;
    -run:'^$' | -bench:.) ;;
    -run:* | -bench:*) grep -rqE "^func .*${word%$}" --include='*_test.go' "$package" ;;
    esac
    previous=$word
  done
  test -n "$package"
}

# finished_demo goes into the demo, judged as ana.eval.json. The branch feature
# is one commit further, which changes a cited line.
finished_demo() {
  local -r evaluation=$(specjudge demo toolshed --finished --no-tui)
  cd toolshed
  cp "$evaluation" ana.eval.json
  git switch -qc feature
  sed -i.old 's/length := defaultDays/length := 7/' lending/service.go
  git commit -qm "Inline the default" lending/service.go
  git switch -q -
}

if [ -f "$MODULE/testdata/manual/$PAGE.sh" ]; then
  . "$MODULE/testdata/manual/$PAGE.sh"
else
  finished_demo
fi
