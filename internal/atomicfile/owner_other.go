//go:build !unix

package atomicfile

// Adopt does nothing, because a new file inherits its folder's access list here.
func Adopt(string) error { return nil }

// HasOtherNames doesn't know of hard links here.
func HasOtherNames(string) bool { return false }

// makeEqual gives up, so that a file keeps its access list, streams and links by being
// written in place.
func makeEqual(_, _ string) bool { return false }
