module github.com/cymbal-hook/cymbal-hook/examples/openai-go

go 1.26.0

require (
	github.com/cymbal-hook/cymbal-hook v0.0.0
	github.com/openai/openai-go/v3 v3.105.0
)

require (
	github.com/coder/websocket v1.8.15 // indirect
	github.com/dlclark/regexp2/v2 v2.15.0 // indirect
	github.com/go-json-experiment/json v1.27.2 // indirect
	github.com/gofrs/flock v0.13.2 // indirect
	github.com/ncruces/go-sqlite3 v0.38.0 // indirect
	github.com/ncruces/go-sqlite3-wasm/v6 v6.7.35401 // indirect
	github.com/ncruces/julianday v1.0.0 // indirect
	github.com/tidwall/gjson v1.21.3 // indirect
	github.com/tidwall/match v1.2.0 // indirect
	github.com/tidwall/pretty v1.3.1 // indirect
	github.com/tidwall/sjson v1.2.5 // indirect
	golang.org/x/sys v0.51.0 // indirect
	mvdan.cc/sh/v3 v3.15.0 // indirect
)

replace github.com/cymbal-hook/cymbal-hook => ../..
