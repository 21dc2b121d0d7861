package consult

import (
	"context"

	"outrigger/shared/settings"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
)

// Study brings what is known of the thread's models up to date, so that results are sized for their real windows.
func Study(ctx context.Context, r run.Handle) {
	for _, find := range []func(profile.Thread) (settings.Endpoint, error){profile.Endpoint, profile.HelperEndpoint} {
		if endpoint, err := find(r); err == nil {
			studied(ctx, r, endpoint)
		}
	}
}

// studied lets go of the chat only if a server must be asked.
func studied(ctx context.Context, r run.Handle, endpoint settings.Endpoint) settings.Endpoint {
	directory := r.Directory()
	if directory.Due(endpoint) {
		r.Waiting(func() { directory.Study(ctx, endpoint) })
	}
	return directory.Describe(endpoint)
}
