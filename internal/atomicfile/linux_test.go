//go:build linux

package atomicfile

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

const nobody = 65534

func giveAway(t *testing.T, path string, uid, gid int) {
	if err := os.Chown(path, uid, gid); err != nil {
		t.Skipf("this test needs root: %v", err)
	}
}

func TestAttributesAndModeStay(t *testing.T) {
	f := newFile(t)
	if err := unix.Setxattr(f.Path, "user.tag", []byte("mine"), 0); err != nil {
		t.Skipf("this file system has no attributes: %v", err)
	}
	must(t, os.Chmod(f.Path, 0o640))
	must(t, f.Write([]byte("new"), 0o666))
	holds(t, f.Path, "new")
	if got, err := attributes(f.Path); got["user.tag"] != "mine" || statOf(f.Path).Mode&0o777 != 0o640 {
		t.Errorf("got %v, %v and mode %o", got, err, statOf(f.Path).Mode)
	}
}

func TestOwnerAndGroupStay(t *testing.T) {
	f := newFile(t)
	giveAway(t, f.Path, nobody, 7)
	must(t, f.Write([]byte("new"), 0o666))
	if stat := statOf(f.Path); stat.Uid != nobody || stat.Gid != 7 {
		t.Errorf("it belongs to %d:%d", stat.Uid, stat.Gid)
	}
}

func TestRootLeavesNothingOfItsOwnInAUsersFolder(t *testing.T) {
	home := t.TempDir()
	must(t, os.Mkdir(filepath.Join(home, "roots"), 0o755))
	giveAway(t, home, nobody, nobody)
	t.Setenv("SUDO_UID", "65534")
	must(t, MkdirAll(filepath.Join(home, "a/b"), 0o700))
	must(t, Write(filepath.Join(home, "a/b/state"), nil, 0o600, false))
	must(t, UsersFile{Path: filepath.Join(home, "roots/settings")}.Write(nil, 0o666))
	for _, name := range []string{"a", "a/b", "a/b/state", "roots/settings"} {
		if stat := statOf(filepath.Join(home, name)); stat.Uid != nobody || stat.Gid != nobody {
			t.Errorf("%s belongs to %d:%d", name, stat.Uid, stat.Gid)
		}
	}
}

// The test runs itself again in a mount namespace of its own.
func TestMountedFile(t *testing.T) {
	if os.Getenv("IN_NAMESPACE") == "" {
		if err := exec.Command("unshare", "-rm", "true").Run(); err != nil {
			t.Skipf("there are no mount namespaces: %v", err)
		}
		t.Setenv("IN_NAMESPACE", "1")
		if out, err := exec.Command("unshare", "-rm", os.Args[0], "-test.run=^TestMountedFile$").CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
		return
	}
	mount := func(source, target, kind string, flags uintptr) {
		must(t, unix.Mount(source, target, kind, flags, "size=64k"))
		t.Cleanup(func() { _ = unix.Unmount(target, unix.MNT_DETACH) })
	}
	for _, readOnlyFolder := range []bool{false, true} {
		f, disk := newFile(t), t.TempDir()
		mount("tmpfs", disk, "tmpfs", 0)
		outer := filepath.Join(disk, "outer")
		must(t, os.WriteFile(outer, []byte(f.Old), 0o644))
		if dir := filepath.Dir(f.Path); readOnlyFolder {
			mount(dir, dir, "", unix.MS_BIND)
			must(t, unix.MountSetattr(-1, dir, 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}))
		}
		mount(outer, f.Path, "", unix.MS_BIND)

		if f.Write(make([]byte, 1<<20), 0o666) == nil {
			t.Error("a megabyte fitted on a disk of 64 KiB")
		}
		holds(t, f.Path, "the old text")
		must(t, f.Write([]byte("new"), 0o666))
		holds(t, outer, "new")
		holds(t, f.Path, "new")
		holds(t, f.spareName(), "")
	}
}
