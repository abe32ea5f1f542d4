package state

import "os/exec"

// A Receipt is what install did that the edited files can't show.
type Receipt struct {
	// Cymbal is where install saw cymbal. Editors start hooks with a short PATH.
	Cymbal string `json:"cymbal,omitempty"`
	// Files has the memo of each edited file, by its real path.
	Files map[string]map[string]string `json:"files,omitempty"`
	// Folders are the ones that install made.
	Folders []string `json:"folders,omitempty"`
}

// ReceiptFile is written by install and uninstall, and read by the hooks too.
const ReceiptFile File[Receipt] = "receipt.json"

// FindCymbal returns cymbal's path: on PATH, or else still where install saw it. It
// returns "" if cymbal is in neither place.
func FindCymbal() string {
	path, err := exec.LookPath("cymbal")
	if err != nil {
		receipt, _ := ReceiptFile.Read() // Without one, it has no path.
		path, _ = exec.LookPath(receipt.Cymbal)
	}
	return path
}

// ProbeVariable is set by doctor when it tries a hook. The hook then answers as it
// would without --live, and so reads and records nothing.
const ProbeVariable = "CYMBAL_HOOK_PROBE"
