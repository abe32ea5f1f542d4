//go:build unix && !linux && !darwin

package atomicfile

// copyAttributes gives up, so that a file keeps its attributes by being written in place.
func copyAttributes(_, _ string) bool { return false }
