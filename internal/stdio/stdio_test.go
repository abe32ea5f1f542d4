package stdio

import (
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestImpatient(t *testing.T) {
	tests := []struct {
		name   string
		pause  time.Duration
		writes int
		want   string
		err    error
	}{
		{"slow", 900 * time.Millisecond, 3, "xxx", nil},
		{"quiet", 2 * time.Second, 1, "", ErrStalled},
		{"endless", 900 * time.Millisecond, 100, "xxx", ErrStalled},
	}
	for _, tt := range tests {
		synctest.Test(t, func(t *testing.T) {
			r, w := io.Pipe()
			go func() {
				for range tt.writes {
					time.Sleep(tt.pause)
					_, _ = io.WriteString(w, "x")
				}
				_ = w.Close()
			}()
			got, err := io.ReadAll(Impatient(r, time.Second))
			if string(got) != tt.want || !errors.Is(err, tt.err) {
				t.Errorf("%s: got %q, %v; want %q, %v", tt.name, got, err, tt.want, tt.err)
			}
			_ = r.Close()
			time.Sleep(time.Hour) // for the writer to finish
		})
	}
}
