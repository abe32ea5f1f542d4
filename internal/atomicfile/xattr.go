//go:build linux || darwin

package atomicfile

import (
	"errors"
	"maps"
	"strings"

	"golang.org/x/sys/unix"
)

// copyAttributes reports whether it could give temp exactly old's extended attributes.
// On Linux those include the access list and the SELinux label.
func copyAttributes(temp, old string) bool {
	want, err := attributes(old)
	if err != nil {
		return errors.Is(err, unix.ENOTSUP)
	}
	for name, value := range want {
		_ = unix.Setxattr(temp, name, []byte(value), 0) // It may have that value already.
	}
	got, err := attributes(temp)
	return err == nil && maps.Equal(got, want)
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
