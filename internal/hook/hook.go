// Package hook answers one call from a host. It is where the pure packages meet the
// machine: with Live set, it consults cymbal, the settings and the session's state.
//
// Nothing here returns an error. Whatever fails, the answer is silence or the plain text.
package hook

import (
	"os"
	"os/exec"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// A Request is one run of a hook.
type Request struct {
	formats.Payload
	Format formats.Format
	Live   bool
}

// caller returns the format that the host wants back.
func (r Request) caller() formats.Format { return r.Format.Caller(r.Payload, os.Getenv) }

func isProbe() bool { return os.Getenv(state.ProbeVariable) != "" }

// findCymbal returns cymbal's path, or "". The receipt is read only if it is needed.
func findCymbal() string {
	if path, err := exec.LookPath("cymbal"); err == nil {
		return path
	}
	receipt, _ := state.ReceiptFile.Read()
	return receipt.FindCymbal()
}

// canServe reports whether cymbal is there, and has anything to say about dir.
func canServe(dir string) bool {
	_, inRepo := repo.Root(dir)
	return (inRepo || os.Getenv("CYMBAL_DB") != "") && findCymbal() != ""
}
