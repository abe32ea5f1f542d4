//go:build linux || darwin

package atomicfile

import (
	"errors"
	"maps"
	"strings"

	"golang.org/x/sys/unix"
)

// sameAttributes reports whether two files have the same extended attributes. On Linux
// those include the access list and the SELinux label.
func sameAttributes(a, b string) bool {
	first, errA := attributes(a)
	second, errB := attributes(b)
	return errors.Is(errA, unix.ENOTSUP) || errA == nil && errB == nil && maps.Equal(first, second)
}

func attributes(path string) (map[string]string, error) {
	buffer := make([]byte, 64<<10) // Linux's limit for the list, and for a value
	n, err := unix.Listxattr(path, buffer)
	if err != nil {
		return nil, err
	}
	all := map[string]string{}
	for _, name := range strings.FieldsFunc(string(buffer[:n]), func(r rune) bool { return r == 0 }) {
		n, err := unix.Getxattr(path, name, buffer)
		if err != nil {
			return nil, err
		}
		all[name] = string(buffer[:n])
	}
	return all, nil
}
