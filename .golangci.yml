version: "2"

run:
  build-tags: [infrastructure, corpus]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits # the process must start in a few milliseconds
    - gocritic
    - intrange
    - makezero
    - modernize
    - nilnesserr
    - nolintlint
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling] # Close, Remove and printing

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [libretto]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
