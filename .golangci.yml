version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable:
    - errorlint
    - forbidigo
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    forbidigo:
      forbid:
        - pattern: ^fmt\.Print(f|ln)?$
          msg: use show, which escapes what could drive the terminal
  exclusions:
    presets: [std-error-handling]
    rules:
      - path-except: ^cmd/
        linters: [forbidigo]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/cymbal-hook/cymbal-hook]
