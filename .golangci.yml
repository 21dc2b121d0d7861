version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, exhaustive, gocritic, misspell, nilerr, unconvert, unparam]
  settings:
    # A switch over events.Kind names every kind. The pattern matches the other enums, whose switches may pick a few.
    exhaustive:
      ignore-enum-types: '\.[^K]\w*$|[^s]\.Kind$'
    misspell:
      mode: restricted
    # The layout's rule: imports point at shared/, and one package touches JavaScript.
    depguard:
      rules:
        only-host-touches-js:
          files: ["$all", "!**/wasm/host/**"]
          deny: [{ pkg: syscall/js, desc: only wasm/host may import syscall/js }]
        only-core-imports-core:
          files: ["$all", "!**/wasm/**"]
          deny: [{ pkg: outrigger/wasm, desc: only wasm/ may import the core; put contracts in shared/ }]
        only-daemon-imports-daemon:
          files: ["$all", "!**/agentd/**"]
          deny: [{ pkg: outrigger/agentd, desc: only agentd/ may import the daemon; put contracts in shared/ }]
        only-gateway-imports-gateway:
          files: ["$all", "!**/gateway/**"]
          deny:
            - { pkg: outrigger/gateway, desc: only gateway/ may import the gateway; put contracts in shared/gateway }
            - { pkg: github.com/jackc, desc: only the gateway may link pgx }
        # The rule above cannot tell this folder from gateway/.
        gateway-contract-imports-no-gateway:
          files: ["**/shared/gateway/**"]
          deny:
            - { pkg: outrigger/gateway, desc: the core links this contract }
            - { pkg: github.com/jackc, desc: the core links this contract }
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
