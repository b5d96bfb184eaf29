version: "2"
run:
  timeout: 20m
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - predeclared
    - revive
    - unconvert
    - wastedassign
  settings:
    # The import rule: a package imports from its own layer or a lower one. Tests may import anything.
    depguard:
      rules:
        scoring:
          files: ["**/scoring/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/internal/
            - pkg: github.com/specjudge/specjudge/report
            - pkg: github.com/specjudge/specjudge/templates
            - pkg: github.com/specjudge/specjudge/tui
        layer-0:
          files: ["**/internal/lib/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/internal/storage/
            - pkg: github.com/specjudge/specjudge/internal/repo/
            - pkg: github.com/specjudge/specjudge/internal/input/
            - pkg: github.com/specjudge/specjudge/internal/judging/
            - pkg: github.com/specjudge/specjudge/internal/reports/
            - pkg: github.com/specjudge/specjudge/internal/panel/
            - pkg: github.com/specjudge/specjudge/internal/repocheck/
            - pkg: github.com/specjudge/specjudge/internal/app/
            - pkg: github.com/specjudge/specjudge/tui
            - pkg: github.com/specjudge/specjudge/report
            - pkg: github.com/specjudge/specjudge/scoring
        layer-1:
          files: ["**/internal/storage/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/internal/repo/
            - pkg: github.com/specjudge/specjudge/internal/input/
            - pkg: github.com/specjudge/specjudge/internal/judging/
            - pkg: github.com/specjudge/specjudge/internal/reports/
            - pkg: github.com/specjudge/specjudge/internal/panel/
            - pkg: github.com/specjudge/specjudge/internal/repocheck/
            - pkg: github.com/specjudge/specjudge/internal/app/
            - pkg: github.com/specjudge/specjudge/tui
            - pkg: github.com/specjudge/specjudge/report
        layer-2:
          files: ["**/internal/repo/**", "**/internal/input/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/internal/judging/
            - pkg: github.com/specjudge/specjudge/internal/reports/
            - pkg: github.com/specjudge/specjudge/internal/panel/
            - pkg: github.com/specjudge/specjudge/internal/repocheck/
            - pkg: github.com/specjudge/specjudge/internal/app/
            - pkg: github.com/specjudge/specjudge/tui
            - pkg: github.com/specjudge/specjudge/report
        layer-3:
          files: ["**/internal/judging/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/internal/reports/
            - pkg: github.com/specjudge/specjudge/internal/panel/
            - pkg: github.com/specjudge/specjudge/internal/repocheck/
            - pkg: github.com/specjudge/specjudge/internal/app/
            - pkg: github.com/specjudge/specjudge/tui
            - pkg: github.com/specjudge/specjudge/report
        layer-4:
          files: ["**/internal/reports/**", "**/internal/panel/**", "**/internal/repocheck/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/internal/app/
            - pkg: github.com/specjudge/specjudge/tui
        layer-5:
          files: ["**/internal/app/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/tui
        tui-screen:
          files: ["**/tui/internal/screen/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/tui/internal/shell
        tui-tab:
          files: ["**/tui/internal/tab/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/tui/internal/shell
            - pkg: github.com/specjudge/specjudge/tui/internal/screen/
        tui-session:
          files: ["**/tui/internal/session/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/tui/internal/shell
            - pkg: github.com/specjudge/specjudge/tui/internal/screen/
            - pkg: github.com/specjudge/specjudge/tui/internal/tab/
        tui-widget:
          files: ["**/tui/internal/widget/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/tui/internal/shell
            - pkg: github.com/specjudge/specjudge/tui/internal/screen/
            - pkg: github.com/specjudge/specjudge/tui/internal/tab/
            - pkg: github.com/specjudge/specjudge/tui/internal/session
        tui-ui:
          files: ["**/tui/internal/ui/**", "**/tui/internal/keys/**", "**/tui/internal/theme/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/tui/internal/shell
            - pkg: github.com/specjudge/specjudge/tui/internal/screen/
            - pkg: github.com/specjudge/specjudge/tui/internal/tab/
            - pkg: github.com/specjudge/specjudge/tui/internal/session
            - pkg: github.com/specjudge/specjudge/tui/internal/widget/
        # The product imports no test helper.
        test-helpers:
          files: ["$all", "!**/internal/dev/**", "!**/uitest/**", "!**/verifytest/**", "!$test"]
          deny:
            - pkg: github.com/specjudge/specjudge/internal/dev/
            - pkg: github.com/specjudge/specjudge/tui/internal/uitest
        # One package talks to git.
        go-git:
          files: ["$all", "!**/internal/repo/subject/**", "!**/internal/dev/**", "!$test"]
          deny:
            - pkg: github.com/go-git/
    gocognit:
      min-complexity: 25
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - os.Remove
        - os.RemoveAll
        - (*os.File).Close
  exclusions:
    rules:
      # Specs in other languages are not misspelt English.
      - path: _test\.go
        linters: [misspell]
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
