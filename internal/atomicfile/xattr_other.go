//go:build unix && !linux && !darwin

package atomicfile

// sameAttributes gives up, so that a file keeps its attributes by being written in place.
func sameAttributes(_, _ string) bool { return false }
