//go:build js && wasm

package host

import (
	"syscall/js"

	"outrigger/shared/settings"
	"outrigger/wasm/policy"
)

// Locks returns what the policy and the manifest now say.
func (h *Host) Locks() (settings.Locks, error) {
	manifest, err := decoded[policy.Manifest](h.call("readManifest"))
	if err != nil {
		return settings.Locks{}, err
	}
	managed, err := h.call("readPolicy")
	if err != nil {
		return settings.Locks{}, err
	}
	return policy.Read([]byte(managed.String()), manifest), nil
}

// OnPolicy calls changed in a goroutine whenever the policy may differ from what was last read.
func (h *Host) OnPolicy(changed func()) {
	h.try("onPolicy", js.FuncOf(func(js.Value, []js.Value) any {
		go changed()
		return nil
	}))
}
