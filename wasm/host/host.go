//go:build js && wasm

// Package host adapts the service worker to the core's interfaces. It is the only
// package that touches JavaScript; extension/worker/host.ts is its other half.
package host

import (
	"encoding/json"
	"errors"
	"log"
	"syscall/js"
)

// Host is the worker's `outriggerHost` object, or one that it returned, all of whose methods return promises.
type Host struct {
	object js.Value
}

// Attach returns the host that the worker set up before starting the module.
func Attach() *Host { return &Host{js.Global().Get("outriggerHost")} }

type settled struct {
	value js.Value
	err   error
}

// begin calls a method, and returns a channel for the outcome of its promise.
func (h *Host) begin(method string, args ...any) <-chan settled {
	outcome := make(chan settled, 1)
	var resolve, reject js.Func
	settleWith := func(read func(js.Value) settled) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			resolve.Release()
			reject.Release()
			outcome <- read(args[0])
			return nil
		})
	}
	resolve = settleWith(func(value js.Value) settled { return settled{value: value} })
	reject = settleWith(func(reason js.Value) settled {
		return settled{err: errors.New(js.Global().Call("String", reason).String())}
	})
	h.object.Call(method, args...).Call("then", resolve, reject)
	return outcome
}

// call blocks until the method's promise settles, so it must not run inside a JavaScript callback.
func (h *Host) call(method string, args ...any) (js.Value, error) {
	result := <-h.begin(method, args...)
	return result.value, result.err
}

// try calls a method whose failure the core can do nothing about.
func (h *Host) try(method string, args ...any) {
	if _, err := h.call(method, args...); err != nil {
		log.Printf("the worker could not %s: %v", method, err)
	}
}

func decoded[T any](value js.Value, err error) (result T, _ error) {
	if err != nil {
		return result, err
	}
	err = json.Unmarshal([]byte(value.String()), &result)
	return result, err
}

func goBytes(array js.Value) []byte {
	bytes := make([]byte, array.Length())
	js.CopyBytesToGo(bytes, array)
	return bytes
}

func (h *Host) readBytes(method string, args ...any) ([]byte, error) {
	array, err := h.call(method, args...)
	if err != nil {
		return nil, err
	}
	return goBytes(array), nil
}

// ReadAsset returns a file that ships in the extension.
func (h *Host) ReadAsset(name string) ([]byte, error) { return h.readBytes("readAsset", name) }

// Session returns an ID that lasts as long as the browser process.
func (h *Host) Session() (string, error) {
	id, err := h.call("browserSession")
	return id.String(), err
}
