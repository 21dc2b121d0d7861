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
        only-app-knows-tools-and-drivers:
          files: ["$all", "!**/wasm/app/**"]
          list-mode: lax
          deny:
            - {
                pkg: outrigger/wasm/tools,
                desc: "only wasm/app may import a tool; have wire.go hand over what you need",
              }
            - { pkg: outrigger/wasm/drivers, desc: "only wasm/app may import a driver; add to run.Terms instead" }
        only-server-uses-app:
          files: ["$all", "!$test", "!**/wasm/server/**", "!**/wasm/warmup/**", "!**/wasm/main.go"]
          deny: [{ pkg: outrigger/wasm/app, desc: wasm/app wires the rest together and nothing below it may import it }]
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
