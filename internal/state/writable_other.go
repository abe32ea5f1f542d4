//go:build !unix

package state

// mayWrite assumes that it may, since only a write would tell.
func mayWrite(string) error { return nil }
