package stdio

import (
	"errors"
	"io"
	"os"
	"testing"
	"time"
)

func TestImpatient(t *testing.T) {
	tests := []struct {
		name  string
		idle  time.Duration
		write func(*os.File)
		err   error
	}{
		{"closed", time.Minute, func(w *os.File) { w.Close() }, nil},
		{"quiet", 200 * time.Millisecond, func(*os.File) {}, errStalled},
		{"endless", 200 * time.Millisecond, func(w *os.File) {
			for err := error(nil); err == nil; time.Sleep(10 * time.Millisecond) {
				_, err = w.WriteString("x")
			}
		}, errStalled},
	}
	for _, tt := range tests {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		_, _ = w.WriteString("x")
		go tt.write(w)
		if got, err := io.ReadAll(Impatient(r, tt.idle)); len(got) == 0 || !errors.Is(err, tt.err) {
			t.Errorf("%s: got %q, %v; want %v", tt.name, got, err, tt.err)
		}
		w.Close()
		r.Close()
	}
}
